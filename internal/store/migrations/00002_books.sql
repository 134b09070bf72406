-- The books. Amounts are billionths of the currency, and prices are per million tokens.
-- usage, usage_corrections and entries are the record; the other tables can be recomputed from them.
--
-- Locks are taken in one order everywhere: a lease, then accounts by tenant id. Whoever has locked
-- an account owns that tenant's holds, arrears and rollups.

-- +goose Up
create table accounts (
    tenant_id     text primary key references tenants,
    balance       bigint not null default 0,
    arrears       bigint not null default 0,
    held          bigint not null default 0,
    streams       bigint not null default 0,
    -- Token buckets, counted as what is missing from a full one, so that a new cap needs no reset.
    requests_used float8 not null default 0,
    tokens_used   float8 not null default 0,
    refilled_at   timestamptz not null default now(),
    changed_at    timestamptz not null default now(),
    -- When a hold was last granted on a bound of its prompt's length, and until when none will be.
    loose_at      timestamptz not null default 'epoch',
    exact_until   timestamptz not null default 'epoch',
    -- Here and below, checks are joined: Postgres prepares each one anew for every statement.
    constraint account_is_sound check (least(balance, arrears, held, streams) >= 0)
) with (fillfactor = 50);

-- +goose StatementBegin
create function stamp_change() returns trigger language plpgsql as $$
begin
    new.changed_at := clock_timestamp();
    return new;
end $$;
-- +goose StatementEnd
create trigger stamp_change before update on accounts for each row execute function stamp_change();

-- The tenant of control's probes. No other can have this id, and its requests cost nothing.
insert into tenants (id, tier, rpm, tpm, max_streams, max_n, max_context, monthly_budget, weight, postpaid, padding, batch, suspended, version)
values ('_system', 'dedicated', 0, 0, 0, 0, 0, 0, 1, true, 'off', false, false, 1);
insert into accounts (tenant_id) values ('_system');

-- One per gateway process.
create table leases (
    id         uuid primary key,
    expires_at timestamptz not null,
    sequence   bigint not null default 0,
    fenced     boolean not null default false
) with (fillfactor = 10);

create table holds (
    id                 uuid primary key,
    lease_id           uuid not null, -- no reference: whoever writes a hold has locked its lease
    tenant_id          text not null,
    key_id             text not null,
    model              text not null,
    revision           int not null,
    tier               text not null,
    postpaid           boolean not null,
    price_input        bigint not null,
    price_cached_input bigint not null,
    price_output       bigint not null,
    amount             bigint not null,
    tokens             bigint not null,
    prompt_tokens      bigint not null,
    completion_tokens  bigint not null,
    estimated          boolean not null,
    constraint hold_is_sound check (least(amount, tokens) >= 0)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
create index on holds (key_id);

create table usage (
    id                 uuid primary key,
    tenant_id          text not null,
    key_id             text not null,
    model              text not null,
    revision           int not null,
    tier               text not null,
    postpaid           boolean not null,
    price_input        bigint not null,
    price_cached_input bigint not null,
    price_output       bigint not null,
    prompt_tokens      bigint not null,
    cached_tokens      bigint,
    completion_tokens  bigint not null,
    reasoning_tokens   bigint not null,
    delivered_tokens   bigint not null,
    estimated          boolean not null,
    outcome            text not null,
    cost               bigint not null,
    waived             bigint not null,
    streamed           boolean not null,
    first_token_ms     bigint not null,
    duration_ms        bigint not null,
    late               boolean not null, -- its first token missed its pool's objective
    constraint usage_is_sound check (
        least(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0
        and cached_tokens <= prompt_tokens
        and greatest(reasoning_tokens, delivered_tokens) <= completion_tokens
        and outcome in ('completed', 'cancelled', 'interrupted', 'failed', 'rejected'))
) partition by range (id);
create index on usage (tenant_id, id);
create trigger append_only before update or delete or truncate on usage execute function refuse_change();

-- A later record of a request that was first billed as interrupted. The highest number stands.
create table usage_corrections (
    like usage including constraints,
    number bigint generated always as identity,
    primary key (id, number)
);
create trigger append_only before update or delete or truncate on usage_corrections execute function refuse_change();

create view current_usage as
select u.id, u.tenant_id, u.key_id, u.model, u.revision, u.tier, u.postpaid,
       u.price_input, u.price_cached_input, u.price_output,
       r.prompt_tokens, r.cached_tokens, r.completion_tokens, r.reasoning_tokens, r.delivered_tokens,
       r.estimated, r.outcome, r.cost, r.waived, r.streamed, r.first_token_ms, r.duration_ms, r.late
from usage u
cross join lateral (
    select u.*, 0 as number
    union all
    select * from usage_corrections c where u.outcome = 'interrupted' and c.id = u.id
    order by number desc limit 1
) r;

-- Every movement of money other than the charge for a request.
create table entries (
    id              bigint generated always as identity primary key,
    tenant_id       text not null references tenants,
    kind            text not null check (kind in (
        'credit',     -- a top-up
        'correction', -- an operator's change to the balance, in either direction
        'refund',     -- a request's cost, given back
        'shortfall',  -- the part of a charge that the balance could not cover
        'drain',      -- arrears, paid from the balance
        'write_off')),-- arrears, forgiven
    amount          bigint not null check (amount >= 0 or kind = 'correction'),
    request_id      uuid,
    -- The refund of a postpaid request lowers the invoice and leaves the balance.
    postpaid        boolean not null default false,
    idempotency_key text,
    reason          text not null default '',
    created_at      timestamptz not null default now(),
    unique (tenant_id, idempotency_key)
);
create index on entries (tenant_id, id);
create unique index entries_one_refund on entries (request_id) where kind = 'refund';
create trigger append_only before update or delete or truncate on entries execute function refuse_change();

create table arrears (
    id          uuid primary key, -- the request's
    tenant_id   text not null references tenants,
    amount      bigint not null,
    drained     bigint not null default 0,
    written_off bigint not null default 0,
    owed        bigint not null generated always as (amount - drained - written_off) stored check (owed >= 0)
);
create index on arrears (tenant_id, id);

-- For reports.
create table usage_hourly (
    tenant_id         text not null,
    hour              timestamptz not null,
    key_id            text not null,
    model             text not null,
    postpaid          boolean not null,
    requests          bigint not null,
    prompt_tokens     bigint not null,
    cached_tokens     bigint not null,
    completion_tokens bigint not null,
    reasoning_tokens  bigint not null,
    cost              bigint not null,
    waived            bigint not null,
    refunded          bigint not null default 0,
    -- How the requests went: those that failed or were interrupted, that no engine took on, that got a
    -- first token, and that got it late; and the time to those tokens.
    failed            bigint not null default 0,
    rejected          bigint not null default 0,
    answered          bigint not null default 0,
    late              bigint not null default 0,
    first_token_ms    bigint not null default 0,
    primary key (tenant_id, hour, key_id, model, postpaid)
) with (fillfactor = 80);
create index on usage_hourly (hour);

-- For budgets: cost less refunds, by UTC day. The empty key id stands for the whole tenant.
create table spend_daily (
    tenant_id text not null,
    key_id    text not null,
    day       date not null,
    spent     bigint not null,
    primary key (tenant_id, key_id, day)
) with (fillfactor = 80);

-- A UUIDv7 starts with its time in milliseconds.
create function request_time(id uuid) returns timestamptz language sql immutable parallel safe
return to_timestamp(('x' || encode(substr(uuid_send(id), 1, 6), 'hex'))::bit(48)::bigint / 1000.0::float8);

create function request_day(id uuid) returns date language sql immutable parallel safe
return (request_time(id) at time zone 'UTC')::date;

create function first_request_id(at timestamptz) returns uuid language sql stable parallel safe
return rpad(lpad(to_hex(greatest(0, floor(extract(epoch from at) * 1000))::bigint), 12, '0'), 32, '0')::uuid;

-- +goose StatementBegin
-- Makes the partition for the UTC month of a day, unless it exists or is past the retention limit.
create function ensure_usage_partition(day date) returns void language plpgsql as $$
declare
    month timestamp := date_trunc('month', day::timestamp);
    name  text := 'usage_' || to_char(month, 'YYYY_MM');
begin
    if to_regclass(name) is not null then
        return;
    elsif month at time zone 'UTC' < (select usage_kept_from from config) then
        return;
    end if;
    -- Attaching takes only this lock, which lets settlements run; "partition of" would stop them.
    lock table only usage in share update exclusive mode;
    if to_regclass(name) is null then
        execute format('create table %I (like usage including constraints)', name);
        execute format('alter table usage attach partition %I for values from (%L) to (%L)', name,
            first_request_id(month at time zone 'UTC'), first_request_id((month + interval '1 month') at time zone 'UTC'));
    end if;
end $$;
-- +goose StatementEnd
