-- What gateways need to probe a replica by themselves, while control is down too.

-- +goose Up
-- Control's --canary-every and --probe-delay.
create table probe_schedule (
    only_row boolean primary key default true check (only_row),
    every    interval not null,
    delay    interval not null
);
insert into probe_schedule (every, delay) values ('5 minutes', '2 seconds');

-- The replicas that some gateway has probed within the last period.
create table alarm_claims (
    replica text primary key,
    at      timestamptz not null
);
