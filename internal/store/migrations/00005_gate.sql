-- What the gate found of each pool. A later report of the same subject stands over an earlier one.

-- +goose Up
create table gate_reports (
    id       bigint generated always as identity primary key,
    model    text not null,
    revision int not null,
    pool     text not null, -- no reference: a report outlives its pool
    key      text not null,
    report   jsonb not null,
    foreign key (model, revision) references model_revisions
);
create index on gate_reports (model, revision, pool, key, id);
create trigger append_only before update or delete or truncate on gate_reports execute function refuse_change();
