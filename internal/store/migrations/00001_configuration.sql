-- What operators configure. Every change takes the next config.version and stamps it on the rows
-- that it writes, so a gateway catches up by reading only the rows that are newer than its own.

-- +goose Up
create table config (
    only_row           boolean primary key default true check (only_row),
    version            bigint not null,
    -- Of the master secret from which salts are derived now.
    secret_fingerprint text not null default '',
    -- Usage records before this time have been dropped; their rollups remain.
    usage_kept_from    timestamptz not null default 'epoch'
);
insert into config (version) values (1);

-- A binary that has fewer migrations than this refuses the database. A migration raises it when it
-- breaks older binaries, but never past the previous release. Every release reads this table.
create table schema_floor (
    only_row   boolean primary key default true check (only_row),
    migrations integer not null
);
insert into schema_floor (migrations) values (1);

create table tenants (
    id             text primary key,
    tier           text not null,
    rpm            bigint not null check (rpm >= 0),
    tpm            bigint not null check (tpm >= 0),
    max_streams    bigint not null check (max_streams >= 0),
    max_n          bigint not null check (max_n >= 0),
    max_context    bigint not null check (max_context >= 0),
    monthly_budget bigint not null check (monthly_budget >= 0),
    weight         bigint not null check (weight > 0),
    postpaid       boolean not null,
    padding        text not null,
    batch          boolean not null,
    prefer_429     boolean not null default false,
    suspended      boolean not null,
    created_at     timestamptz not null default now(),
    version        bigint not null
);
create index on tenants (version);

create table trust_groups (
    id         text primary key,
    tenant_id  text not null references tenants,
    name       text, -- null for a key's own group
    generation bigint not null default 1,
    rotated_at timestamptz,
    version    bigint not null,
    unique (tenant_id, name),
    unique (tenant_id, id)
);
create index on trust_groups (version);

create table keys (
    id           text primary key,
    tenant_id    text not null references tenants,
    hash         bytea not null unique,
    name         text not null,
    trust_group  text not null,
    models       text[] not null,
    scopes       text[] not null,
    budget       bigint not null check (budget >= 0),
    budget_reset text not null check (budget_reset in ('never', 'daily', 'weekly', 'monthly')),
    created_at   timestamptz not null default now(),
    expires_at   timestamptz,
    revoked_at   timestamptz,
    -- The key with which the tenant made this one; null if an operator did.
    made_by      text references keys,
    -- Unlike a revocation, this can be undone.
    disabled     boolean not null default false,
    updated_at   timestamptz,
    version      bigint not null,
    -- Through the keys that it makes, a key could make more makers, or spend past a budget of its own.
    check ('keys' <> all (scopes) or made_by is null and budget = 0),
    -- No key can join another tenant's group.
    foreign key (tenant_id, trust_group) references trust_groups (tenant_id, id)
);
create index on keys (version);
create index on keys (tenant_id);
create index on keys (made_by, created_at) where made_by is not null and revoked_at is null;

-- Gateways count prompts with these, and so need neither a disk nor the hub.
create table tokenizers (
    digest        text primary key,
    tokenizer     bytea not null,
    config        bytea not null,
    chat_template bytea not null
);

-- +goose StatementBegin
create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '% is append-only', tg_table_name;
end $$;
-- +goose StatementEnd

create table model_revisions (
    model          text not null,
    number         int not null,
    manifest       jsonb not null,
    files          text not null,
    commit         text not null,
    license        text not null,
    config         bytea not null,
    context_length bigint not null,
    vocab_size     int not null,
    tokenizer      text not null references tokenizers,
    profiles       text[] not null,
    created_at     timestamptz not null default now(),
    primary key (model, number)
);
create trigger append_only before delete or truncate on model_revisions execute function refuse_change();
-- A folder may move, and the profiles are set once.
create trigger immutable before update on model_revisions for each row
when (to_jsonb(old) - 'profiles' #- '{manifest,path}' <> to_jsonb(new) - 'profiles' #- '{manifest,path}' or old.profiles not in ('{}', new.profiles))
execute function refuse_change();

create table models (
    name        text primary key,
    state       text not null check (state in ('staging', 'live', 'deprecated', 'retired')),
    spec        jsonb not null,
    revision    int not null, -- the champion
    latest      int not null,
    previous    int not null, -- 0 for none
    share       int not null check (share between 0 and 99),
    deprecation jsonb,
    disabled    boolean not null,
    created_at  timestamptz not null default now(),
    foreign key (name, revision) references model_revisions,
    foreign key (name, latest) references model_revisions
);

create table pools (
    name     text primary key,
    model    text not null references models,
    revision int not null,
    spec     jsonb not null,
    -- Published by control.
    replicas jsonb not null default '[]',
    message  text not null default '',
    limits   jsonb not null default '{}',
    scaling  jsonb not null default '{}',
    prefill  jsonb not null default '{}', -- the replicas, message and scaling of that half
    foreign key (model, revision) references model_revisions
);

create table adapters (
    id       text primary key,
    owner    text not null references tenants,
    name     text not null,
    model    text not null references models,
    spec     jsonb not null,
    manifest jsonb not null,
    files    text not null,
    unique (owner, name)
);

-- Every price that a model or an adapter has had, or is to have.
create table prices (
    id           bigint generated always as identity primary key,
    model        text not null references models,
    adapter      text not null, -- its id; empty for the model itself
    effective_at timestamptz not null,
    prices       jsonb not null,
    actor        text not null,
    created_at   timestamptz not null default now()
);
create index on prices (model, adapter, id);
create trigger append_only before update or delete or truncate on prices execute function refuse_change();

-- Changes that wait for a second administrator.
create table approvals (
    id           bigint generated always as identity primary key,
    kind         text not null check (kind in ('price', 'promotion')),
    model        text not null references models,
    adapter      text not null,
    summary      text not null,
    change       jsonb not null,
    state        text not null default 'pending' check (state in ('pending', 'approved', 'rejected', 'superseded')),
    requested_by text not null,
    decided_by   text not null default '' check (state <> 'approved' or decided_by <> requested_by),
    created_at   timestamptz not null default now()
);
create unique index on approvals (kind, model, adapter) where state = 'pending';

-- The part of a pool's document that decides what a gateway sends to its engines.
create function protocol(spec jsonb) returns text[] language sql immutable
return array[spec ->> 'modelRef', spec #>> '{engine,kind}', spec #>> '{engine,servedModelName}'];

-- What each gateway wants of the pools, and what each pool's engines last reported. Both are rewritten
-- every moment and mean nothing after a crash, so they stay out of the write-ahead log.
create unlogged table demands (
    gateway    uuid primary key,
    demand     jsonb not null, -- for the other gateways
    offers     jsonb not null, -- for control
    expires_at timestamptz not null
) with (fillfactor = 10);

create unlogged table loads (
    pool     text not null references pools on delete cascade,
    prefill  boolean not null,
    replicas jsonb not null,
    at       timestamptz not null,
    primary key (pool, prefill)
) with (fillfactor = 10);

-- Each decision on a pool's size that differs from the one before.
create table decisions (
    pool     text not null references pools on delete cascade,
    at       timestamptz not null,
    decision jsonb not null,
    prefill  boolean not null,
    primary key (pool, prefill, at)
);

-- Which control runs the pools, where no cluster elects one.
create table pool_writer (
    only_row   boolean primary key default true check (only_row),
    holder     text not null,
    expires_at timestamptz not null
);

-- The evidence of each isolation probe.
create table probes (
    replica  text not null,
    at       timestamptz not null,
    verdict  text not null,
    evidence jsonb not null,
    primary key (replica, at)
);

-- Who changed what.
create table events (
    id      bigint generated always as identity primary key,
    at      timestamptz not null default now(),
    actor   text not null,
    action  text not null,
    subject text not null,
    detail  jsonb not null
);
create trigger append_only before update or delete or truncate on events execute function refuse_change();
