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
return greatest(0, least(used, cap) - cap * greatest(0, extract(epoch from now - since)::float8) / 60);

-- Judges quotes in the order given, and writes a hold for each that is granted. A refusal uses
-- nothing up. It returns the verdicts by request id.
create function admit(lease uuid, quotes jsonb, config_version bigint) returns jsonb language plpgsql as $$
declare
    now        timestamptz := clock_timestamp();
    t          tenants;
    a          accounts;
    k          keys;
    h          holds;
    quote      jsonb;
    needed     bigint;
    balance    bigint; -- each of these three is null where it sets no limit
    month_left bigint;
    key_left   bigint;
    key_held   bigint;
    refusal    text;
    verdicts   jsonb[] := '{}';
    ids        text[] := '{}';
    queue      record;
begin
    for queue in
        select q ->> 'tenant_id' as tenant_id, array_agg(q order by n) as quotes
        from jsonb_array_elements(quotes) with ordinality e (q, n) group by 1
    loop
        select * into t from tenants where id = queue.tenant_id;
        select * into a from accounts where tenant_id = t.id;
        a.requests_used := refilled(a.requests_used, t.rpm, a.refilled_at, now);
        a.tokens_used := refilled(a.tokens_used, t.tpm, a.refilled_at, now);

        foreach quote in array queue.quotes loop
            h := jsonb_populate_record(null::holds, quote);
            h.lease_id := lease;
            needed := quote -> 'least';
            if k.id is distinct from h.key_id then
                select * into k from keys where id = h.key_id;
            end if;
            balance := case when not h.postpaid then a.balance end;
            month_left := null;
            key_left := null;
            if t.monthly_budget > 0 then
                month_left := budget_left(t.id, '', t.monthly_budget, 'monthly', request_day(h.id));
            end if;
            if k.budget > 0 then
                key_left := budget_left(t.id, k.id, k.budget, k.budget_reset, request_day(h.id));
                key_held := (select coalesce(sum(amount), 0) from holds where key_id = k.id);
            end if;
            -- The amount ignores other holds, so an answer's length never depends on its neighbours.
            h.amount := least(h.amount, balance, month_left, key_left);

            refusal := case
                when k.tenant_id is distinct from h.tenant_id or k.revoked_at is not null or k.disabled or k.expires_at <= now then 'key_invalid'
                when t.suspended then 'suspended'
                when (quote -> 'config_version')::bigint between 1 and config_version - 1 then 'stale'
                when t.rpm > 0 and a.requests_used + 1 > t.rpm then 'rpm'
                when t.max_streams > 0 and a.streams >= t.max_streams then 'streams'
                when t.tpm > 0 and a.tokens_used + least(h.tokens, t.tpm) > t.tpm then 'tpm'
                when a.arrears > 0 then 'arrears'
                when balance < needed then 'balance'
                when month_left < needed then 'monthly_budget'
                when key_left < needed then 'key_budget'
                when h.amount > 0 and h.amount > least(balance - a.held, month_left - a.held, key_left - key_held) then 'funds_held'
            end;
            if refusal is null then
                insert into holds values (h.*);
                a.held := a.held + h.amount;
                a.streams := a.streams + 1;
                a.requests_used := a.requests_used + 1;
                a.tokens_used := a.tokens_used + h.tokens;
            end if;

            ids := ids || h.id::text;
            verdicts := verdicts || jsonb_build_object(
                'refusal', refusal, 'amount', h.amount, 'rpm', t.rpm, 'tpm', t.tpm,
                'requests_left', greatest(0, floor(t.rpm - a.requests_used))::bigint,
                'tokens_left', greatest(0, floor(t.tpm - a.tokens_used))::bigint,
                'wait_seconds', case refusal
                    when 'rpm' then (a.requests_used + 1 - t.rpm) * 60 / t.rpm
                    when 'tpm' then (a.tokens_used + least(h.tokens, t.tpm) - t.tpm) * 60 / t.tpm end);
        end loop;

        update accounts set held = a.held, streams = a.streams,
            requests_used = a.requests_used, tokens_used = a.tokens_used, refilled_at = now
        where tenant_id = t.id and streams <> a.streams;
    end loop;
    return (select jsonb_object_agg(id, verdict) from unnest(ids, verdicts) v (id, verdict));
end $$;

-- Makes a lease's holds equal to what its gateway says: open are running, and settling have a record
-- on its way. This one step mends a lost reply, a commit lost in a crash, a sweep of a gateway that
-- was only paused, and admissions made while the store was down.
create function restore_holds(lease uuid, open holds[], settling uuid[]) returns void language plpgsql as $$
begin
    perform release_holds(array_agg(id), array_agg(null::bigint)) from (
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
create function exchange(batch jsonb) returns jsonb language plpgsql as $$
declare
    lease     uuid := batch ->> 'lease';
    attempt   bigint := batch -> 'sequence';
    restoring boolean := batch ? 'restore';
    open      holds[] := array(select jsonb_populate_recordset(null::holds, batch #> '{restore,open}'));
    records   usage[] := array(select jsonb_populate_recordset(null::usage, batch -> 'settlements'));
    tenants   text[];
    version   bigint;
    verdicts  jsonb;
begin
    if not (batch -> 'durable')::boolean then
        perform set_config('synchronous_commit', 'off', true);
    elsif current_setting('synchronous_commit') = 'off' then
        perform set_config('synchronous_commit', 'on', true);
    end if;

    if restoring then
        insert into leases (id, expires_at) values (lease, now()) on conflict do nothing;
    end if;
    update leases set sequence = attempt, fenced = false,
        expires_at = clock_timestamp() + (batch -> 'lease_ms')::bigint * interval '1 millisecond'
    where id = lease and sequence < attempt
      and (restoring or not fenced and sequence >= (batch -> 'acknowledged')::bigint);
    if not found then
        return '{"out_of_step": true}';
    end if;

    tenants := array(
        select tenant_id from unnest(records)
        union select q ->> 'tenant_id' from jsonb_array_elements(batch -> 'quotes') q
        union select tenant_id from unnest(open)
        union select tenant_id from holds where restoring and lease_id = lease);
    perform lock_accounts(tenants);

    if restoring then
        perform restore_holds(lease, open, array(select jsonb_array_elements_text(batch #> '{restore,settling}')::uuid));
    end if;
    if cardinality(records) > 0 then
        perform settle(records);
    end if;
    if batch ? 'checkpoints' then
        update holds h set prompt_tokens = c.prompt_tokens, completion_tokens = c.completion_tokens, estimated = c.estimated
        from jsonb_populate_recordset(null::holds, batch -> 'checkpoints') c where h.id = c.id;
    end if;
    select config.version into version from config;
    if batch ? 'quotes' then
        verdicts := admit(lease, batch -> 'quotes', version);
    end if;
    return jsonb_build_object('config_version', version, 'verdicts', verdicts);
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
