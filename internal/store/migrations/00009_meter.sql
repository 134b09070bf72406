-- New columns on the tables that running gateways write. Each is added in a transaction of its own: one that
-- locked two of these tables could deadlock with a gateway.

-- +goose NO TRANSACTION
-- +goose Up
alter table leases
    -- How far ahead a renewal puts expires_at. An expiry that is further off shows that the clock has stepped back.
    add column if not exists term interval not null default '30 seconds',
    -- A swept lease stays for a while, so that its gateway can tell a sweep from a database that has lost it.
    add column if not exists swept_at timestamptz;

-- The cost of the tenant's records in parked_usage. It can't be spent again.
alter table accounts add column if not exists parked bigint not null default 0;

-- Part of the checkpoint; null if none is known.
alter table holds add column if not exists cached_tokens bigint;
