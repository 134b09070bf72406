-- What gateways call. Each call is one statement, so a gateway that stalls holds no lock.

-- +goose Up
-- +goose StatementBegin
-- What is left of a budget in the period that contains a day, or null if there is no budget.
create function budget_left(tenant text, key text, budget bigint, reset text, on_day date) returns bigint
language plpgsql stable as $$
declare
    first_day date := case reset
        when 'daily' then on_day
        when 'weekly' then date_trunc('week', on_day::timestamp)
        when 'monthly' then date_trunc('month', on_day::timestamp)
        else '-infinity' end;
begin
    if budget = 0 then
        return null;
    end if;
    return greatest(0, budget - (
        select coalesce(sum(spent), 0) from spend_daily where tenant_id = tenant and key_id = key and day >= first_day));
end $$;

-- What is missing from a bucket now, if it refills by its cap each minute.
create function refilled(used float8, cap bigint, since timestamptz, now timestamptz) returns float8
language sql immutable
return greatest(0, least(used, cap) - cap * greatest(0, date_part('epoch', now - since)) / 60);

-- Judges each tenant's quotes in the order given, and writes a hold for each that is granted. A refusal
-- uses nothing up. It returns the verdicts by request id, as JSON.
--
-- A loose quote is priced on a bound of its prompt's length, and its gateway lowers the hold within a
-- moment. It is granted only where the bound can't matter: otherwise the gateway is told to count. A
-- neighbour that is refused while loose holds may be open is told to ask again, and no more are granted meanwhile.
create function admit(lease uuid, quotes jsonb, config_version bigint) returns text language plpgsql as $$
declare
    now        timestamptz := clock_timestamp();
    q          record;
    a          accounts;
    h          holds;
    loose      boolean;
    needed     bigint;
    balance    bigint; -- each of these three is null where it sets no limit
    month_left bigint;
    key_left   bigint;
    key_held   bigint;
    free       bigint;
    refusal    text;
    granted    holds[] := '{}';
    changed    accounts[] := '{}';
    verdicts   text[] := '{}';
begin
    for q in
        select e.quote, account, t.rpm, t.tpm, t.max_streams, t.monthly_budget, t.suspended, k.budget, k.budget_reset,
               k.tenant_id = t.id and k.revoked_at is null and not k.disabled and coalesce(k.expires_at > now, true) as key_valid,
               refilled(requests_used, t.rpm, refilled_at, now) as requests_used, refilled(tokens_used, t.tpm, refilled_at, now) as tokens_used
        from jsonb_array_elements(quotes) with ordinality e (quote, n)
        left join tenants t on t.id = e.quote ->> 'tenant_id'
        left join accounts account on account.tenant_id = t.id
        left join keys k on k.id = e.quote ->> 'key_id'
        order by t.id collate "C", n
    loop
        h := jsonb_populate_record(null::holds, q.quote);
        h.lease_id := lease;
        if a.tenant_id is distinct from h.tenant_id then
            a := q.account;
            a.requests_used := q.requests_used;
            a.tokens_used := q.tokens_used;
        end if;
        needed := q.quote -> 'least';
        loose := q.quote ? 'loose';
        balance := case when not h.postpaid then a.balance end;
        month_left := null;
        key_left := null;
        if q.monthly_budget > 0 then
            month_left := budget_left(h.tenant_id, '', q.monthly_budget, 'monthly', request_day(h.id));
        end if;
        if q.budget > 0 then
            key_left := budget_left(h.tenant_id, h.key_id, q.budget, q.budget_reset, request_day(h.id));
            key_held := (select coalesce(sum(amount), 0) from (
                select amount from holds where key_id = h.key_id union all select amount from unnest(granted) where key_id = h.key_id) open);
        end if;
        free := least(balance - a.held, month_left - a.held, key_left - key_held);
        -- The amount ignores other holds, so an answer's length never depends on its neighbours.
        h.amount := least(h.amount, balance, month_left, key_left);

        refusal := case
            when q.key_valid is not true then 'key_invalid'
            when q.suspended then 'suspended'
            when (q.quote -> 'config_version')::bigint between 1 and config_version - 1 then 'stale'
            when q.rpm > 0 and a.requests_used + 1 > q.rpm then 'rpm'
            when q.max_streams > 0 and a.streams >= q.max_streams then 'streams'
            when loose and (q.tpm > 0 or a.exact_until > now or h.amount >= free / 2) then 'uncounted'
            when q.tpm > 0 and a.tokens_used + least(h.tokens, q.tpm) > q.tpm then 'tpm'
            when a.arrears > 0 then 'arrears'
            when balance < needed then 'balance'
            when month_left < needed then 'monthly_budget'
            when key_left < needed then 'key_budget'
            when h.amount > 0 and h.amount > free then 'funds_held'
        end;
        if refusal = 'funds_held' and a.loose_at > now - interval '1 second' then
            refusal := 'loosely_held';
            a.exact_until := now + interval '2 seconds';
        elsif refusal is null then
            granted := granted || h;
            a.held := a.held + h.amount;
            a.streams := a.streams + 1;
            a.requests_used := a.requests_used + 1;
            a.tokens_used := a.tokens_used + h.tokens;
            if loose then
                a.loose_at := now;
            end if;
        end if;
        if refusal is null or refusal = 'loosely_held' then
            changed[cardinality(changed) + (changed[cardinality(changed)].tenant_id is distinct from a.tenant_id)::int] := a;
        end if;

        if refusal is null and q.rpm + q.tpm = 0 then
            verdicts := verdicts || ('"' || h.id || '":{"amount":' || h.amount || '}');
        else
            verdicts := verdicts || ('"' || h.id || '":' || json_build_object(
                'refusal', refusal, 'amount', h.amount, 'rpm', q.rpm, 'tpm', q.tpm,
                'requests_left', greatest(0, floor(q.rpm - a.requests_used))::bigint,
                'tokens_left', greatest(0, floor(q.tpm - a.tokens_used))::bigint,
                'wait_seconds', case refusal
                    when 'rpm' then (a.requests_used + 1 - q.rpm) * 60 / q.rpm
                    when 'tpm' then (a.tokens_used + least(h.tokens, q.tpm) - q.tpm) * 60 / q.tpm end));
        end if;
    end loop;

    with held as (insert into holds select * from unnest(granted))
    update accounts set held = c.held, streams = c.streams, requests_used = c.requests_used, tokens_used = c.tokens_used,
        refilled_at = now, loose_at = c.loose_at, exact_until = c.exact_until
    from unnest(changed) c where accounts.tenant_id = c.tenant_id;
    return '{' || array_to_string(verdicts, ',') || '}';
end $$;

-- Makes a lease's holds equal to what its gateway says: open are running, and settling have a record
-- on its way. This one step mends a lost reply, a commit lost in a crash, a sweep of a gateway that
-- was only paused, and admissions made while the store was down.
create function restore_holds(lease uuid, open holds[], settling uuid[]) returns void language plpgsql as $$
begin
    perform void_holds(array_agg(id)) from (
        select id from holds where lease_id = lease
        except select id from unnest(open)
        except select unnest(settling)) unwanted;

    with restored as (
        insert into holds
        select id, lease, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input,
               price_output, amount, tokens, prompt_tokens, completion_tokens, estimated
        from unnest(open) on conflict do nothing
        returning tenant_id, amount, tokens
    )
    update accounts a set held = a.held + r.amount, streams = a.streams + r.streams,
        requests_used = a.requests_used + r.streams, tokens_used = a.tokens_used + r.tokens
    from (select tenant_id, sum(amount) as amount, count(*) as streams, sum(tokens) as tokens from restored group by 1) r
    where a.tenant_id = r.tenant_id;
end $$;

-- One batch of a gateway's writes. It renews the lease, settles, checkpoints and admits.
--
-- Each attempt has a new sequence number, and acknowledged is the last that the gateway saw succeed.
-- A stored number below that means that Postgres lost commits, and one at or above the attempt's
-- means that the attempt was given up and has arrived late. Then, and for a fenced lease, nothing is
-- done, and the gateway is told to send its whole state as batch.restore.
--
-- Every row that it touches is found by its key, however few rows a table had when it was last analysed.
-- The settings say so, and spare each call the planning, which would cost more than the work.
create function exchange(batch jsonb) returns text language plpgsql
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
set enable_bitmapscan = off set enable_hashagg = off set enable_memoize = off set jit = off as $$
declare
    lease     uuid := batch ->> 'lease';
    attempt   bigint := batch -> 'sequence';
    restoring boolean := batch ? 'restore';
    tenants   text[] := batch ->> 'tenants';
    version   bigint;
    verdicts  text := '{}';
    setting   text;
begin
    if not (batch -> 'durable')::boolean then
        setting := set_config('synchronous_commit', 'off', true);
    elsif current_setting('synchronous_commit') = 'off' then
        setting := set_config('synchronous_commit', 'on', true);
    end if;

    if restoring then
        insert into leases (id, expires_at) values (lease, now()) on conflict do nothing;
    end if;
    update leases set sequence = attempt, fenced = false,
        expires_at = clock_timestamp() + (batch -> 'lease_ms')::bigint * interval '1 millisecond'
    where id = lease and sequence < attempt
      and (restoring or not fenced and sequence >= (batch -> 'acknowledged')::bigint)
    returning (select config.version from config) into version;
    if not found then
        return '{"out_of_step": true}';
    end if;

    if restoring then
        tenants := tenants || array(select tenant_id from holds where lease_id = lease);
    end if;
    perform from accounts where tenant_id = any (tenants) order by tenant_id for no key update; -- as lock_accounts does

    if restoring then
        perform restore_holds(lease, array(select jsonb_populate_recordset(null::holds, batch #> '{restore,open}')),
            array(select jsonb_array_elements_text(batch #> '{restore,settling}')::uuid));
    end if;
    if batch ? 'settlements' then
        perform settle(array(select jsonb_populate_recordset(null::usage, batch -> 'settlements')));
    end if;
    if batch ? 'checkpoints' then
        update holds h set prompt_tokens = c.prompt_tokens, completion_tokens = c.completion_tokens, estimated = c.estimated
        from jsonb_populate_recordset(null::holds, batch -> 'checkpoints') c where h.id = c.id;
    end if;
    if batch ? 'tightened' then
        with lowered as (
            update holds h set amount = t.amount
            from jsonb_populate_recordset(null::holds, batch -> 'tightened') t join holds was using (id)
            where h.id = t.id and h.amount > t.amount returning h.tenant_id, was.amount - t.amount as freed)
        update accounts a set held = a.held - l.freed
        from (select tenant_id, sum(freed) as freed from lowered group by 1) l where a.tenant_id = l.tenant_id;
    end if;
    if batch ? 'quotes' then
        verdicts := admit(lease, batch -> 'quotes', version);
    end if;
    return '{"config_version":' || version || ',"verdicts":' || verdicts || '}';
end $$;

-- Settles what a dead gateway has left, unless it has come back since it was fenced.
create function sweep(lease uuid, interrupted jsonb) returns int language plpgsql as $$
declare
    records usage[];
begin
    perform from leases where id = lease and fenced for update;
    if not found then
        return 0;
    end if;
    records := array(
        select r from jsonb_populate_recordset(null::usage, interrupted) r
        where exists (select from holds h where h.id = r.id and h.lease_id = lease));
    perform lock_accounts(array(select tenant_id from unnest(records)));
    perform settle(records);
    delete from leases where id = lease and not exists (select from holds where lease_id = lease);
    update leases set expires_at = now() where id = lease; -- the rest is anyone's to take
    return cardinality(records);
end $$;
-- +goose StatementEnd
