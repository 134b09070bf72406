-- Most changes of the configuration concern one tenant, and need not make the quotes of others stale.
-- The two columns mark the latest run of such changes: every version above tenant_run_after, up to tenant_run_until.
-- A writer that doesn't know them ends the run, by taking version past it.

-- +goose Up
alter table config
    add column tenant_run_after bigint not null default 0,
    add column tenant_run_until bigint not null default 0;
