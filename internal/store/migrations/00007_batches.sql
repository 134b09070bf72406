-- Batches, and their files: the one place where text is stored. Whatever is called sealed is encrypted
-- with its file's key. A batch's row is locked before its tenant's account.

-- +goose Up
create table files (
    id         text primary key,
    tenant_id  text not null references tenants,
    name       text not null default '',
    purpose    text not null default '',
    bytes      bigint not null default 0,
    in_bucket  boolean not null,
    state      text not null default 'writing' check (state in ('writing', 'ready', 'deleted')),
    created_at timestamptz not null default now(),
    expires_at timestamptz not null
);
create index on files (tenant_id, id);
create index on files (expires_at);

-- A file's key, wrapped under a master secret. There are two during a rotation.
create table file_keys (
    file_id     text not null references files on delete cascade,
    fingerprint text not null,
    wrapped     bytea not null,
    primary key (file_id, fingerprint)
);

create table file_chunks (
    file_id text not null references files on delete cascade,
    number  int not null,
    sealed  bytea not null,
    primary key (file_id, number)
);
alter table file_chunks alter sealed set storage external; -- it would not compress

create table batches (
    id             text primary key,
    tenant_id      text not null references tenants,
    key_id         text not null references keys,
    endpoint       text not null,
    model          text not null,
    metadata       jsonb not null,
    input_file_id  text not null,
    encoding       text not null,
    output_seconds bigint not null,
    total          int not null,
    completed      int not null default 0,
    failed         int not null default 0,
    cost           bigint not null default 0,
    problems       jsonb not null,
    created_at     timestamptz not null default now(),
    expires_at     timestamptz not null,
    -- Once it has an ending, no line is taken any more. It has ended when its results are in their files.
    ending         text not null default '' check (ending in ('', 'completed', 'failed', 'cancelled', 'expired')),
    ending_at      timestamptz,
    closer         uuid, -- the lease that writes those files
    ended_at       timestamptz,
    output_file_id text not null default '',
    error_file_id  text not null default ''
) with (fillfactor = 50);
create index on batches (tenant_id, id);
create index on batches (input_file_id) where ended_at is null;

-- Only until their batch has ended.
create table batch_lines (
    batch_id   text not null references batches,
    number     int not null, -- in the file
    start      bigint not null,
    length     int not null,
    lease_id   uuid, -- that last took it
    request_id uuid, -- of the attempt whose result this is
    failed     boolean not null default false,
    sealed     bytea,
    primary key (batch_id, number)
);
create index on batch_lines (batch_id, number) where request_id is null;

create function lease_lives(lease uuid) returns boolean language sql stable
return exists (select from leases where id = lease and expires_at > now() and not fenced);

-- +goose StatementBegin
-- Stores a line's result and books its record, or does neither, and returns whether the line's result is this
-- attempt's. It may be repeated. It needn't wait for the disk: a crash loses both, and the line runs again.
create function finish_line(batch text, line int, request uuid, result bytea, record jsonb) returns boolean language plpgsql
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
set enable_bitmapscan = off set enable_hashagg = off set enable_memoize = off set jit = off as $$
declare
    charge usage := jsonb_populate_record(null::usage, record); -- all null for a line that has failed
    open   boolean;
    kept   uuid;
begin
    perform set_config('synchronous_commit', 'off', true);
    select ending = '' into open from batches where id = batch for no key update;
    select request_id into kept from batch_lines where batch_id = batch and number = line;
    if kept is not null or not open then
        return kept is not distinct from request;
    end if;
    if record is not null then
        perform lock_accounts(array[charge.tenant_id]);
        perform settle(array[charge]);
        if (select outcome from current_usage where id = request) <> 'completed' then
            return false; -- its gateway has already given the attempt up
        end if;
    end if;
    update batch_lines set request_id = request, failed = record is null, sealed = result where batch_id = batch and number = line;
    update batches set completed = completed + (record is not null)::int, failed = failed + (record is null)::int, cost = cost + coalesce(charge.cost, 0),
        ending = case when completed + failed + 1 = total then 'completed' else '' end,
        ending_at = case when completed + failed + 1 = total then now() end
    where id = batch;
    return true;
end $$;
-- +goose StatementEnd
