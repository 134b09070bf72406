-- Tables that keep the books whole when something else goes wrong.

-- +goose Up
-- Tells this database from others, so that no spool is replayed into the wrong one. It is the lease of the first
-- gateway that ever started here, so every backup of the database gives the same.
create table installation (
    only_row boolean primary key default true check (only_row),
    id       uuid not null
);
insert into installation (id)
select subject::uuid from events where action = 'secret.load' order by id limit 1;

-- Usage records that the ledger has refused. Each waits here until it is accepted, or an operator dismisses it.
create table parked_usage (
    id         uuid primary key,
    tenant_id  text not null, -- no reference: a tenant that is missing is one reason to be here
    key_id     text not null,
    cost       bigint not null,
    record     jsonb not null,
    reason     text not null,
    refused_at timestamptz not null default clock_timestamp()
);
create index on parked_usage (key_id);
create index on parked_usage (refused_at);

-- Hours whose rows in fleet_hourly are out of date. An hour is listed once for each change, so that summing it
-- takes away only the marks of the changes that the sum has seen.
create table fleet_stale (
    hour timestamptz not null
);
insert into fleet_stale (hour)
select distinct hour from usage_hourly where hour <= (select max(hour) from fleet_hourly);

-- The time by which data expires. It follows the clocks, but can't jump with them.
create table retention_clock (
    only_row boolean primary key default true check (only_row),
    reading  timestamptz not null
);
insert into retention_clock (reading) values (now());

-- A limit in the future was set by a wrong clock, and would have every new record refused.
update config set usage_kept_from = date_trunc('month', now(), 'UTC') where usage_kept_from > now();
