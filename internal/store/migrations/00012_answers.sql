-- What a revision answered to the canary's prompts when it passed the gate: digests of tokens, and no text.

-- +goose Up
create table recorded_answers (
    model    text not null,
    revision int not null,
    profile  text not null, -- the serving profile
    sample   jsonb not null,
    primary key (model, revision, profile),
    foreign key (model, revision) references model_revisions
);
