-- Applies one round of a gateway's writes: it renews the lease, settles, checkpoints, resizes and admits.
-- It is a single statement, so a gateway that stalls holds no lock.
--
-- Each attempt has a new sequence number, and acknowledged is the last that the gateway saw succeed. A stored number
-- below that means that Postgres has lost commits, and one at or above the attempt's means that the attempt was given
-- up and has arrived late. Then nothing is done, and the gateway is told the stored number. The same goes for a
-- fenced lease, unless the round restores the gateway's whole state.
--
-- If an account stays locked for lock_wait_ms, only the lease is renewed, and the gateway is told whose it is.
-- It then leaves that tenant out of its rounds, and names it in a restore, so that its holds stay as they are.
--
-- Every row that it touches is found by its key, however few rows a table had when it was last analysed.
-- The settings say so, and spare each call the planning, which would cost more than the work.
create function exchange_vX(batch jsonb) returns text language plpgsql
set plan_cache_mode = force_generic_plan
set enable_seqscan = off
set enable_hashjoin = off
set enable_mergejoin = off
set enable_bitmapscan = off
set enable_hashagg = off
set enable_memoize = off
set jit = off
as $$
declare
    lease        uuid := batch ->> 'lease';
    lease_term   interval := (batch -> 'lease_ms')::bigint * interval '1 millisecond';
    attempt      bigint := batch -> 'sequence';
    acknowledged bigint := batch -> 'acknowledged';
    restoring    boolean := batch ? 'restore';
    tenants      text[] := batch ->> 'tenants';
    left_out     text[];
    locked       text[];
    settings     config;
    parked       int := 0;
    resized      text := '';
    verdicts     text := '';
    setting      text;
begin
    if not (batch -> 'durable')::boolean then
        setting := set_config('synchronous_commit', 'off', true);
    elsif current_setting('synchronous_commit') = 'off' then
        setting := set_config('synchronous_commit', 'on', true);
    end if;

    if restoring and acknowledged = 0 then
        insert into leases (id, expires_at) values (lease, now()) on conflict (id) do nothing;
    end if;
    update leases l set
        sequence = attempt,
        fenced = false,
        swept_at = null,
        term = lease_term,
        expires_at = clock_timestamp() + lease_term
    where l.id = lease
      and l.sequence between acknowledged and attempt - 1
      and (restoring or not l.fenced);
    if not found then
        return json_build_object('out_of_step', true, 'sequence', (select l.sequence from leases l where l.id = lease));
    end if;

    select c.* into settings from config c;

    if restoring then
        left_out := array(select jsonb_array_elements_text(batch #> '{restore,left_out}'));
        tenants := tenants || array(
            select h.tenant_id from holds h where h.lease_id = lease and h.tenant_id <> all (left_out));
    end if;
    locked := lock_accounts_within_vX(tenants, coalesce((batch -> 'lock_wait_ms')::bigint, 0));
    if locked <> '{}' then
        return json_build_object('locked', locked);
    end if;

    if restoring then
        perform restore_holds_vX(
            lease,
            array(select jsonb_populate_recordset(null::holds, batch #> '{restore,open}')),
            array(select jsonb_array_elements_text(batch #> '{restore,settling}')::uuid)
                || array(select h.id from holds h where h.lease_id = lease and h.tenant_id = any (left_out)));
    end if;
    -- Before the settlements, which tell from a hold's checkpoint whether an engine was sent the request.
    if batch ? 'checkpoints' then
        update holds h set
            prompt_tokens = c.prompt_tokens,
            cached_tokens = c.cached_tokens,
            completion_tokens = c.completion_tokens,
            estimated = c.estimated
        from jsonb_populate_recordset(null::holds, batch -> 'checkpoints') c
        where h.id = c.id;
    end if;
    if batch ? 'settlements' then
        parked := settle_or_park_vX(batch -> 'settlements');
    end if;
    -- Before the quotes: a running request has the first claim on its tenant's funds.
    if batch ? 'resizes' then
        resized := resize_holds_vX(batch -> 'resizes');
    end if;
    if batch ? 'quotes' then
        verdicts := admit_or_fail_vX(lease, batch -> 'quotes', case
            when settings.tenant_run_until = settings.version then settings.tenant_run_after
            else settings.version end);
    end if;
    return format('{"config_version":%s,"parked":%s,"resized":{%s},"verdicts":{%s}}',
        settings.version, parked, resized, verdicts);
end $$;
