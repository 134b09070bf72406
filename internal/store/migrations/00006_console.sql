-- Who may sign in, the fleet's reports, and webhooks.

-- +goose Up
create table users (
    name       text primary key,
    role       text not null check (role in ('administrator', 'operator', 'owner', 'member')),
    tenant_id  text references tenants check ((tenant_id is null) = (role in ('administrator', 'operator'))),
    token_hash bytea not null unique,
    created_at timestamptz not null default now()
);

create table sessions (
    id         text primary key,
    token_hash bytea not null unique,
    name       text not null,
    role       text not null,
    tenant_id  text references tenants,
    source     text not null check (source in ('token', 'oidc', 'link')),
    user_name  text references users on delete cascade check ((user_name is null) = (source = 'oidc')),
    created_at timestamptz not null default now(),
    expires_at timestamptz not null
);
create index on sessions (user_name);

-- usage_hourly over all tenants. Control rebuilds it; reports take the hours after its last from usage_hourly.
create table fleet_hourly (
    hour              timestamptz not null,
    model             text not null,
    requests          bigint not null,
    prompt_tokens     bigint not null,
    cached_tokens     bigint not null,
    completion_tokens bigint not null,
    cost              bigint not null,
    refunded          bigint not null,
    failed            bigint not null,
    rejected          bigint not null,
    answered          bigint not null,
    late              bigint not null,
    first_token_ms    bigint not null,
    primary key (hour, model)
);

-- What the engines have cost their operator.
create table engine_hourly (
    hour            timestamptz not null,
    model           text not null,
    replica_seconds float8 not null,
    cost            bigint not null,
    primary key (hour, model)
);

create table webhooks (
    id          text primary key,
    url         text not null,
    secret      text not null, -- signs what is sent, and opens nothing
    events      text[] not null,
    low_balance bigint not null check (low_balance >= 0),
    created_at  timestamptz not null default now(),
    checked_at  timestamptz not null default now()
);

-- The conditions that a webhook has been told of, and that still hold.
create table notices (
    webhook_id text not null references webhooks on delete cascade,
    tenant_id  text not null, -- empty for the fleet's
    condition  text not null,
    primary key (webhook_id, tenant_id, condition)
);

create table deliveries (
    id           bigint generated always as identity primary key,
    webhook_id   text not null references webhooks on delete cascade,
    type         text not null,
    data         jsonb not null,
    created_at   timestamptz not null default now(),
    attempts     int not null default 0,
    due_at       timestamptz default now(), -- null once it has been delivered or given up
    delivered_at timestamptz,
    failure      text not null default ''
);
create index on deliveries (due_at) where due_at is not null;
create index on deliveries (webhook_id, id);

create function decimal_of(billionths numeric) returns text language sql immutable
return round(billionths * 0.000000001, greatest(2, min_scale(billionths * 0.000000001)))::text;
