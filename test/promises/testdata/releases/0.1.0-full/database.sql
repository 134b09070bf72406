--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: admit(uuid, jsonb, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.admit(lease uuid, quotes jsonb, config_version bigint) RETURNS text
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: budget_left(text, text, bigint, text, date); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.budget_left(tenant text, key text, budget bigint, reset text, on_day date) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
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


SET default_tablespace = '';

--
-- Name: usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
)
PARTITION BY RANGE (id);


--
-- Name: correct(public.usage); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.correct(later public.usage) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    earlier usage;
begin
    select * into earlier from current_usage where id = later.id;
    if earlier.outcome <> 'interrupted'
        or later.outcome = 'interrupted' and (later.completion_tokens, not later.estimated, later.prompt_tokens)
                                          <= (earlier.completion_tokens, not earlier.estimated, earlier.prompt_tokens)
        or exists (select from entries where kind = 'refund' and request_id = later.id)
    then
        return;
    end if;
    insert into usage_corrections select (later).*;
    perform roll_up(array[earlier], -1), roll_up(array[later], 1);
    if later.postpaid then
        return;
    elsif later.cost > earlier.cost then
        perform debit(later.tenant_id, later.id, later.cost - earlier.cost);
    else
        perform deposit(later.tenant_id, earlier.cost - later.cost);
    end if;
end $$;


--
-- Name: debit(text, uuid, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.debit(tenant text, request uuid, cost bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    short bigint := (select greatest(0, cost - balance) from accounts where tenant_id = tenant);
begin
    update accounts set balance = balance - (cost - short), arrears = arrears + short where tenant_id = tenant;
    if short > 0 then
        insert into entries (tenant_id, kind, amount, request_id) values (tenant, 'shortfall', short, request);
        insert into arrears (id, tenant_id, amount) values (request, tenant, short)
        on conflict (id) do update set amount = arrears.amount + short;
    end if;
end $$;


--
-- Name: decimal_of(numeric); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.decimal_of(billionths numeric) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (round((billionths * 0.000000001), GREATEST(2, min_scale((billionths * 0.000000001)))))::text;


--
-- Name: deposit(text, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.deposit(tenant text, funds bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    debt record;
    paid bigint := 0;
    part bigint;
begin
    for debt in select id, owed from arrears where tenant_id = tenant and owed > 0 order by id loop
        exit when paid = funds;
        part := least(debt.owed, funds - paid);
        paid := paid + part;
        update arrears set drained = drained + part where id = debt.id;
        insert into entries (tenant_id, kind, amount, request_id) values (tenant, 'drain', part, debt.id);
    end loop;
    update accounts set balance = balance + (funds - paid), arrears = arrears - paid where tenant_id = tenant;
end $$;


--
-- Name: ensure_usage_partition(date); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ensure_usage_partition(day date) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: exchange(jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.exchange(batch jsonb) RETURNS text
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashagg TO 'off'
    SET enable_memoize TO 'off'
    SET jit TO 'off'
    AS $$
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


--
-- Name: finish_line(text, integer, uuid, bytea, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.finish_line(batch text, line integer, request uuid, result bytea, record jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashagg TO 'off'
    SET enable_memoize TO 'off'
    SET jit TO 'off'
    AS $$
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


--
-- Name: first_request_id(timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.first_request_id(at timestamp with time zone) RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (rpad(lpad(to_hex((GREATEST((0)::numeric, floor((EXTRACT(epoch FROM at) * (1000)::numeric))))::bigint), 12, '0'::text), 32, '0'::text))::uuid;


SET default_table_access_method = heap;

--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    sequence bigint DEFAULT 0 NOT NULL,
    fenced boolean DEFAULT false NOT NULL
)
WITH (fillfactor='10');


--
-- Name: lease_lives(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.lease_lives(lease uuid) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (EXISTS (SELECT FROM public.leases WHERE ((leases.id = lease_lives.lease) AND (leases.expires_at > now()) AND (NOT leases.fenced))));


--
-- Name: lock_accounts(text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.lock_accounts(tenant_ids text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    -- In id order: two batches that cross would deadlock.
    perform from accounts where tenant_id = any (tenant_ids) order by tenant_id for no key update;
end $$;


--
-- Name: protocol(jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.protocol(spec jsonb) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    RETURN ARRAY[(spec ->> 'modelRef'::text), (spec #>> '{engine,kind}'::text[]), (spec #>> '{engine,servedModelName}'::text[])];


--
-- Name: refilled(double precision, bigint, timestamp with time zone, timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refilled(used double precision, cap bigint, since timestamp with time zone, now timestamp with time zone) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    RETURN GREATEST((0)::double precision, (LEAST(used, (cap)::double precision) - (((cap)::double precision * GREATEST((0)::double precision, date_part('epoch'::text, (now - since)))) / (60)::double precision)));


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    id bigint NOT NULL,
    tenant_id text NOT NULL,
    kind text NOT NULL,
    amount bigint NOT NULL,
    request_id uuid,
    postpaid boolean DEFAULT false NOT NULL,
    idempotency_key text,
    reason text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT entries_check CHECK (((amount >= 0) OR (kind = 'correction'::text))),
    CONSTRAINT entries_kind_check CHECK ((kind = ANY (ARRAY['credit'::text, 'correction'::text, 'refund'::text, 'shortfall'::text, 'drain'::text, 'write_off'::text])))
);


--
-- Name: refund(uuid, text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refund(request uuid, why text) RETURNS public.entries
    LANGUAGE plpgsql
    AS $$
declare
    u     usage;
    entry entries;
begin
    select * into strict u from current_usage where id = request;
    insert into entries (tenant_id, kind, amount, request_id, postpaid, reason)
    values (u.tenant_id, 'refund', greatest(0, u.cost - coalesce((select written_off from arrears where id = request), 0)), request, u.postpaid, why)
    returning * into entry;
    update usage_hourly set refunded = refunded + entry.amount
    where (tenant_id, hour, key_id, model, postpaid) = (u.tenant_id, date_trunc('hour', request_time(request), 'UTC'), u.key_id, u.model, u.postpaid);
    update spend_daily set spent = spent - entry.amount
    where tenant_id = u.tenant_id and key_id in (u.key_id, '') and day = request_day(request);
    if not u.postpaid then
        perform deposit(u.tenant_id, entry.amount);
    end if;
    return entry;
end $$;


--
-- Name: refuse_change(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception '% is append-only', tg_table_name;
end $$;


--
-- Name: request_time(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.request_time(id uuid) RETURNS timestamp with time zone
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN to_timestamp(((((('x'::text || encode(substr(uuid_send(id), 1, 6), 'hex'::text)))::bit(48))::bigint)::double precision / (1000.0)::double precision));


--
-- Name: request_day(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.request_day(id uuid) RETURNS date
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((public.request_time(id) AT TIME ZONE 'UTC'::text))::date;


--
-- Name: holds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.holds (
    id uuid NOT NULL,
    lease_id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    amount bigint NOT NULL,
    tokens bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    completion_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    CONSTRAINT hold_is_sound CHECK ((LEAST(amount, tokens) >= 0))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', vacuum_truncate='false');


--
-- Name: restore_holds(uuid, public.holds[], uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.restore_holds(lease uuid, open public.holds[], settling uuid[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: roll_up(public.usage[], integer); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.roll_up(records public.usage[], sign integer) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    insert into usage_hourly as h
        (tenant_id, hour, key_id, model, postpaid, requests, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, cost, waived,
         failed, rejected, answered, late, first_token_ms)
    select tenant_id, date_trunc('hour', request_time(id), 'UTC'), key_id, model, postpaid,
           sign * count(*), sign * sum(prompt_tokens), sign * coalesce(sum(cached_tokens), 0),
           sign * sum(completion_tokens), sign * sum(reasoning_tokens), sign * sum(cost), sign * sum(waived),
           sum(case when outcome in ('failed', 'interrupted') then sign else 0 end), sum(case when outcome = 'rejected' then sign else 0 end),
           sum(case when first_token_ms > 0 then sign else 0 end), sum(case when late then sign else 0 end), sign * sum(first_token_ms)
    from unnest(records) group by 1, 2, 3, 4, 5
    on conflict (tenant_id, hour, key_id, model, postpaid) do update set
        requests = h.requests + excluded.requests,
        prompt_tokens = h.prompt_tokens + excluded.prompt_tokens,
        cached_tokens = h.cached_tokens + excluded.cached_tokens,
        completion_tokens = h.completion_tokens + excluded.completion_tokens,
        reasoning_tokens = h.reasoning_tokens + excluded.reasoning_tokens,
        cost = h.cost + excluded.cost,
        waived = h.waived + excluded.waived,
        failed = h.failed + excluded.failed,
        rejected = h.rejected + excluded.rejected,
        answered = h.answered + excluded.answered,
        late = h.late + excluded.late,
        first_token_ms = h.first_token_ms + excluded.first_token_ms;

    insert into spend_daily as s (tenant_id, key_id, day, spent)
    select tenant_id, spender, request_day(id), sign * sum(cost)
    from unnest(records) r, unnest(array[r.key_id, '']) spender group by 1, 2, 3
    on conflict (tenant_id, key_id, day) do update set spent = s.spent + excluded.spent;
end $$;


--
-- Name: settle(public.usage[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.settle(records public.usage[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    r       usage;
    day     date;
    guesses boolean;
    fresh   usage[];
    short   text[];
begin
    foreach r in array records loop
        guesses := guesses or r.outcome = 'interrupted';
        if request_day(r.id) is distinct from day then
            day := request_day(r.id);
            perform ensure_usage_partition(day);
        end if;
    end loop;
    if guesses then
        -- A checkpoint that is older than the one on its hold is left to the sweep.
        records := array(
            select u from unnest(records) u
            where u.outcome <> 'interrupted'
               or not exists (select from holds h where h.id = u.id and h.completion_tokens > u.completion_tokens));
    end if;

    with inserted as (
        -- A record from before the retention limit has no guard left.
        insert into usage as u select * from unnest(records) where id >= (select first_request_id(usage_kept_from) from config)
        on conflict do nothing returning u
    ), gone as (
        -- A request that no engine took on also gets its place in the RPM bucket back.
        delete from holds h using unnest(records) u where h.id = u.id
        returning h.tenant_id, h.amount, (u.outcome = 'rejected')::int as unserved,
                  h.tokens - case when u.outcome = 'rejected' then 0 else u.prompt_tokens + u.completion_tokens end as unused
    ), moves (tenant_id, amount, unserved, unused, streams, cost) as (
        select *, 1, 0 from gone
        union all select (u).tenant_id, 0, 0, 0, 0, (u).cost from inserted where not (u).postpaid
    ), moved as (
        update accounts a set held = a.held - m.amount, streams = a.streams - m.streams,
            tokens_used = greatest(0, a.tokens_used - m.unused), requests_used = greatest(0, a.requests_used - m.unserved),
            balance = a.balance - case when m.covered then m.cost else 0 end
        from (select *, cost <= (select balance from accounts where tenant_id = totals.tenant_id) as covered
              from (select tenant_id, sum(amount) as amount, sum(unserved) as unserved, sum(unused) as unused,
                           sum(streams) as streams, sum(cost) as cost from moves group by 1) totals offset 0) m
        where a.tenant_id = m.tenant_id
        returning a.tenant_id, m.covered
    )
    select array(select u from inserted), array(select tenant_id from moved where not covered) into fresh, short;

    perform roll_up(fresh, 1);
    if short <> '{}' then
        perform debit(tenant_id, id, cost) from unnest(fresh) where tenant_id = any (short) and not postpaid;
    end if;
    if cardinality(fresh) < cardinality(records) then
        perform correct(u) from unnest(records) u
        where u.id >= (select first_request_id(usage_kept_from) from config) and not u = any (fresh);
    end if;
end $$;


--
-- Name: stamp_change(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.stamp_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    new.changed_at := clock_timestamp();
    return new;
end $$;


--
-- Name: sweep(uuid, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.sweep(lease uuid, interrupted jsonb) RETURNS integer
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: void_holds(uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.void_holds(ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
    with gone as (delete from holds where id = any (ids) returning tenant_id, amount, tokens)
    update accounts a set held = a.held - g.amount, streams = a.streams - g.streams,
        tokens_used = greatest(0, a.tokens_used - g.tokens), requests_used = greatest(0, a.requests_used - g.streams)
    from (select tenant_id, sum(amount) as amount, count(*) as streams, sum(tokens) as tokens from gone group by 1) g
    where a.tenant_id = g.tenant_id;
end $$;


--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    tenant_id text NOT NULL,
    balance bigint DEFAULT 0 NOT NULL,
    arrears bigint DEFAULT 0 NOT NULL,
    held bigint DEFAULT 0 NOT NULL,
    streams bigint DEFAULT 0 NOT NULL,
    requests_used double precision DEFAULT 0 NOT NULL,
    tokens_used double precision DEFAULT 0 NOT NULL,
    refilled_at timestamp with time zone DEFAULT now() NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    loose_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    exact_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT account_is_sound CHECK ((LEAST(balance, arrears, held, streams) >= 0))
)
WITH (fillfactor='50');


--
-- Name: adapters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.adapters (
    id text NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    model text NOT NULL,
    spec jsonb NOT NULL,
    manifest jsonb NOT NULL,
    files text NOT NULL
);


--
-- Name: approvals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.approvals (
    id bigint NOT NULL,
    kind text NOT NULL,
    model text NOT NULL,
    adapter text NOT NULL,
    summary text NOT NULL,
    change jsonb NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    requested_by text NOT NULL,
    decided_by text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT approvals_check CHECK (((state <> 'approved'::text) OR (decided_by <> requested_by))),
    CONSTRAINT approvals_kind_check CHECK ((kind = ANY (ARRAY['price'::text, 'promotion'::text]))),
    CONSTRAINT approvals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text, 'superseded'::text])))
);


--
-- Name: approvals_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.approvals ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: arrears; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.arrears (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    amount bigint NOT NULL,
    drained bigint DEFAULT 0 NOT NULL,
    written_off bigint DEFAULT 0 NOT NULL,
    owed bigint GENERATED ALWAYS AS (((amount - drained) - written_off)) STORED NOT NULL,
    CONSTRAINT arrears_owed_check CHECK ((owed >= 0))
);


--
-- Name: batch_lines; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batch_lines (
    batch_id text NOT NULL,
    number integer NOT NULL,
    start bigint NOT NULL,
    length integer NOT NULL,
    lease_id uuid,
    request_id uuid,
    failed boolean DEFAULT false NOT NULL,
    sealed bytea
);


--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    id text NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    endpoint text NOT NULL,
    model text NOT NULL,
    metadata jsonb NOT NULL,
    input_file_id text NOT NULL,
    encoding text NOT NULL,
    output_seconds bigint NOT NULL,
    total integer NOT NULL,
    completed integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    cost bigint DEFAULT 0 NOT NULL,
    problems jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ending text DEFAULT ''::text NOT NULL,
    ending_at timestamp with time zone,
    closer uuid,
    ended_at timestamp with time zone,
    output_file_id text DEFAULT ''::text NOT NULL,
    error_file_id text DEFAULT ''::text NOT NULL,
    CONSTRAINT batches_ending_check CHECK ((ending = ANY (ARRAY[''::text, 'completed'::text, 'failed'::text, 'cancelled'::text, 'expired'::text])))
)
WITH (fillfactor='50');


--
-- Name: config; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.config (
    only_row boolean DEFAULT true NOT NULL,
    version bigint NOT NULL,
    secret_fingerprint text DEFAULT ''::text NOT NULL,
    usage_kept_from timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT config_only_row_check CHECK (only_row)
);


--
-- Name: usage_corrections; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_corrections (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    number bigint NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
);


--
-- Name: current_usage; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.current_usage AS
 SELECT u.id,
    u.tenant_id,
    u.key_id,
    u.model,
    u.revision,
    u.tier,
    u.postpaid,
    u.price_input,
    u.price_cached_input,
    u.price_output,
    r.prompt_tokens,
    r.cached_tokens,
    r.completion_tokens,
    r.reasoning_tokens,
    r.delivered_tokens,
    r.estimated,
    r.outcome,
    r.cost,
    r.waived,
    r.streamed,
    r.first_token_ms,
    r.duration_ms,
    r.late
   FROM (public.usage u
     CROSS JOIN LATERAL ( SELECT u.id,
            u.tenant_id,
            u.key_id,
            u.model,
            u.revision,
            u.tier,
            u.postpaid,
            u.price_input,
            u.price_cached_input,
            u.price_output,
            u.prompt_tokens,
            u.cached_tokens,
            u.completion_tokens,
            u.reasoning_tokens,
            u.delivered_tokens,
            u.estimated,
            u.outcome,
            u.cost,
            u.waived,
            u.streamed,
            u.first_token_ms,
            u.duration_ms,
            u.late,
            0 AS number
        UNION ALL
         SELECT c.id,
            c.tenant_id,
            c.key_id,
            c.model,
            c.revision,
            c.tier,
            c.postpaid,
            c.price_input,
            c.price_cached_input,
            c.price_output,
            c.prompt_tokens,
            c.cached_tokens,
            c.completion_tokens,
            c.reasoning_tokens,
            c.delivered_tokens,
            c.estimated,
            c.outcome,
            c.cost,
            c.waived,
            c.streamed,
            c.first_token_ms,
            c.duration_ms,
            c.late,
            c.number
           FROM public.usage_corrections c
          WHERE ((u.outcome = 'interrupted'::text) AND (c.id = u.id))
  ORDER BY 24 DESC
 LIMIT 1) r);


--
-- Name: decisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.decisions (
    pool text NOT NULL,
    at timestamp with time zone NOT NULL,
    decision jsonb NOT NULL,
    prefill boolean NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    webhook_id text NOT NULL,
    type text NOT NULL,
    data jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    delivered_at timestamp with time zone,
    failure text DEFAULT ''::text NOT NULL
);


--
-- Name: deliveries_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.deliveries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: demands; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.demands (
    gateway uuid NOT NULL,
    demand jsonb NOT NULL,
    offers jsonb NOT NULL,
    expires_at timestamp with time zone NOT NULL
)
WITH (fillfactor='10');


--
-- Name: engine_hourly; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.engine_hourly (
    hour timestamp with time zone NOT NULL,
    model text NOT NULL,
    replica_seconds double precision NOT NULL,
    cost bigint NOT NULL
);


--
-- Name: entries_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail jsonb NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: file_chunks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.file_chunks (
    file_id text NOT NULL,
    number integer NOT NULL,
    sealed bytea NOT NULL
);
ALTER TABLE ONLY public.file_chunks ALTER COLUMN sealed SET STORAGE EXTERNAL;


--
-- Name: file_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.file_keys (
    file_id text NOT NULL,
    fingerprint text NOT NULL,
    wrapped bytea NOT NULL
);


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    id text NOT NULL,
    tenant_id text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    purpose text DEFAULT ''::text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    in_bucket boolean NOT NULL,
    state text DEFAULT 'writing'::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT files_state_check CHECK ((state = ANY (ARRAY['writing'::text, 'ready'::text, 'deleted'::text])))
);


--
-- Name: fleet_hourly; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.fleet_hourly (
    hour timestamp with time zone NOT NULL,
    model text NOT NULL,
    requests bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    completion_tokens bigint NOT NULL,
    cost bigint NOT NULL,
    refunded bigint NOT NULL,
    failed bigint NOT NULL,
    rejected bigint NOT NULL,
    answered bigint NOT NULL,
    late bigint NOT NULL,
    first_token_ms bigint NOT NULL
);


--
-- Name: gate_reports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.gate_reports (
    id bigint NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    pool text NOT NULL,
    key text NOT NULL,
    report jsonb NOT NULL
);


--
-- Name: gate_reports_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.gate_reports ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.gate_reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: goose_db_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


--
-- Name: goose_db_version_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.keys (
    id text NOT NULL,
    tenant_id text NOT NULL,
    hash bytea NOT NULL,
    name text NOT NULL,
    trust_group text NOT NULL,
    models text[] NOT NULL,
    scopes text[] NOT NULL,
    budget bigint NOT NULL,
    budget_reset text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    made_by text,
    disabled boolean DEFAULT false NOT NULL,
    updated_at timestamp with time zone,
    version bigint NOT NULL,
    CONSTRAINT keys_budget_check CHECK ((budget >= 0)),
    CONSTRAINT keys_budget_reset_check CHECK ((budget_reset = ANY (ARRAY['never'::text, 'daily'::text, 'weekly'::text, 'monthly'::text]))),
    CONSTRAINT keys_check CHECK ((('keys'::text <> ALL (scopes)) OR ((made_by IS NULL) AND (budget = 0))))
);


--
-- Name: loads; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.loads (
    pool text NOT NULL,
    prefill boolean NOT NULL,
    replicas jsonb NOT NULL,
    at timestamp with time zone NOT NULL
)
WITH (fillfactor='10');


--
-- Name: model_revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_revisions (
    model text NOT NULL,
    number integer NOT NULL,
    manifest jsonb NOT NULL,
    files text NOT NULL,
    commit text NOT NULL,
    license text NOT NULL,
    config bytea NOT NULL,
    context_length bigint NOT NULL,
    vocab_size integer NOT NULL,
    tokenizer text NOT NULL,
    profiles text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: models; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.models (
    name text NOT NULL,
    state text NOT NULL,
    spec jsonb NOT NULL,
    revision integer NOT NULL,
    latest integer NOT NULL,
    previous integer NOT NULL,
    share integer NOT NULL,
    deprecation jsonb,
    disabled boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT models_share_check CHECK (((share >= 0) AND (share <= 99))),
    CONSTRAINT models_state_check CHECK ((state = ANY (ARRAY['staging'::text, 'live'::text, 'deprecated'::text, 'retired'::text])))
);


--
-- Name: notices; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.notices (
    webhook_id text NOT NULL,
    tenant_id text NOT NULL,
    condition text NOT NULL
);


--
-- Name: pool_writer; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pool_writer (
    only_row boolean DEFAULT true NOT NULL,
    holder text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT pool_writer_only_row_check CHECK (only_row)
);


--
-- Name: pools; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pools (
    name text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    spec jsonb NOT NULL,
    replicas jsonb DEFAULT '[]'::jsonb NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    limits jsonb DEFAULT '{}'::jsonb NOT NULL,
    scaling jsonb DEFAULT '{}'::jsonb NOT NULL,
    prefill jsonb DEFAULT '{}'::jsonb NOT NULL
);


--
-- Name: prices; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.prices (
    id bigint NOT NULL,
    model text NOT NULL,
    adapter text NOT NULL,
    effective_at timestamp with time zone NOT NULL,
    prices jsonb NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: prices_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.prices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.prices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: probes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.probes (
    replica text NOT NULL,
    at timestamp with time zone NOT NULL,
    verdict text NOT NULL,
    evidence jsonb NOT NULL
);


--
-- Name: schema_floor; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schema_floor (
    only_row boolean DEFAULT true NOT NULL,
    migrations integer NOT NULL,
    CONSTRAINT schema_floor_only_row_check CHECK (only_row)
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    id text NOT NULL,
    token_hash bytea NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    tenant_id text,
    source text NOT NULL,
    user_name text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT sessions_check CHECK (((user_name IS NULL) = (source = 'oidc'::text))),
    CONSTRAINT sessions_source_check CHECK ((source = ANY (ARRAY['token'::text, 'oidc'::text, 'link'::text])))
);


--
-- Name: spend_daily; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spend_daily (
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    day date NOT NULL,
    spent bigint NOT NULL
)
WITH (fillfactor='80');


--
-- Name: tenants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tenants (
    id text NOT NULL,
    tier text NOT NULL,
    rpm bigint NOT NULL,
    tpm bigint NOT NULL,
    max_streams bigint NOT NULL,
    max_n bigint NOT NULL,
    max_context bigint NOT NULL,
    monthly_budget bigint NOT NULL,
    weight bigint NOT NULL,
    postpaid boolean NOT NULL,
    padding text NOT NULL,
    batch boolean NOT NULL,
    prefer_429 boolean DEFAULT false NOT NULL,
    suspended boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    version bigint NOT NULL,
    CONSTRAINT tenants_max_context_check CHECK ((max_context >= 0)),
    CONSTRAINT tenants_max_n_check CHECK ((max_n >= 0)),
    CONSTRAINT tenants_max_streams_check CHECK ((max_streams >= 0)),
    CONSTRAINT tenants_monthly_budget_check CHECK ((monthly_budget >= 0)),
    CONSTRAINT tenants_rpm_check CHECK ((rpm >= 0)),
    CONSTRAINT tenants_tpm_check CHECK ((tpm >= 0)),
    CONSTRAINT tenants_weight_check CHECK ((weight > 0))
);


--
-- Name: tokenizers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokenizers (
    digest text NOT NULL,
    tokenizer bytea NOT NULL,
    config bytea NOT NULL,
    chat_template bytea NOT NULL
);


--
-- Name: trust_groups; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.trust_groups (
    id text NOT NULL,
    tenant_id text NOT NULL,
    name text,
    generation bigint DEFAULT 1 NOT NULL,
    rotated_at timestamp with time zone,
    version bigint NOT NULL
);


--
-- Name: usage_2026_11; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_2026_11 (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
);


--
-- Name: usage_2026_12; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_2026_12 (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
);


--
-- Name: usage_2027_01; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_2027_01 (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
);


--
-- Name: usage_2027_02; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_2027_02 (
    id uuid NOT NULL,
    tenant_id text NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    revision integer NOT NULL,
    tier text NOT NULL,
    postpaid boolean NOT NULL,
    price_input bigint NOT NULL,
    price_cached_input bigint NOT NULL,
    price_output bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    delivered_tokens bigint NOT NULL,
    estimated boolean NOT NULL,
    outcome text NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    streamed boolean NOT NULL,
    first_token_ms bigint NOT NULL,
    duration_ms bigint NOT NULL,
    late boolean NOT NULL,
    CONSTRAINT usage_is_sound CHECK (((LEAST(prompt_tokens, cached_tokens, reasoning_tokens, delivered_tokens, cost, waived) >= 0) AND (cached_tokens <= prompt_tokens) AND (GREATEST(reasoning_tokens, delivered_tokens) <= completion_tokens) AND (outcome = ANY (ARRAY['completed'::text, 'cancelled'::text, 'interrupted'::text, 'failed'::text, 'rejected'::text]))))
);


--
-- Name: usage_corrections_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.usage_corrections ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.usage_corrections_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: usage_hourly; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_hourly (
    tenant_id text NOT NULL,
    hour timestamp with time zone NOT NULL,
    key_id text NOT NULL,
    model text NOT NULL,
    postpaid boolean NOT NULL,
    requests bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    completion_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    cost bigint NOT NULL,
    waived bigint NOT NULL,
    refunded bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    rejected bigint DEFAULT 0 NOT NULL,
    answered bigint DEFAULT 0 NOT NULL,
    late bigint DEFAULT 0 NOT NULL,
    first_token_ms bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='80');


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    name text NOT NULL,
    role text NOT NULL,
    tenant_id text,
    token_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT users_check CHECK (((tenant_id IS NULL) = (role = ANY (ARRAY['administrator'::text, 'operator'::text])))),
    CONSTRAINT users_role_check CHECK ((role = ANY (ARRAY['administrator'::text, 'operator'::text, 'owner'::text, 'member'::text])))
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    id text NOT NULL,
    url text NOT NULL,
    secret text NOT NULL,
    events text[] NOT NULL,
    low_balance bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    checked_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT webhooks_low_balance_check CHECK ((low_balance >= 0))
);


--
-- Name: usage_2026_11; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage ATTACH PARTITION public.usage_2026_11 FOR VALUES FROM ('01a19467-e800-0000-0000-000000000000') TO ('01a22ee6-b000-0000-0000-000000000000');


--
-- Name: usage_2026_12; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage ATTACH PARTITION public.usage_2026_12 FOR VALUES FROM ('01a22ee6-b000-0000-0000-000000000000') TO ('01a2ce8b-d400-0000-0000-000000000000');


--
-- Name: usage_2027_01; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage ATTACH PARTITION public.usage_2027_01 FOR VALUES FROM ('01a2ce8b-d400-0000-0000-000000000000') TO ('01a36e30-f800-0000-0000-000000000000');


--
-- Name: usage_2027_02; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage ATTACH PARTITION public.usage_2027_02 FOR VALUES FROM ('01a36e30-f800-0000-0000-000000000000') TO ('01a3fe63-0800-0000-0000-000000000000');


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accounts (tenant_id, balance, arrears, held, streams, requests_used, tokens_used, refilled_at, changed_at, loose_at, exact_until) FROM stdin;
_system	0	0	0	0	1	384	2026-12-31 10:08:39.92261+00	2026-12-31 10:08:39.928208+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
capped	0	0	50000	1	1	26	2026-12-31 10:08:40.002438+00	2026-12-31 10:08:40.010375+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
crashed	999937500	0	79000	2	1	18	2026-12-31 10:08:40.610518+00	2026-12-31 10:08:40.629428+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
t-nsqrr6ty	4999957500	0	0	0	1	10	2026-12-31 10:08:41.050474+00	2026-12-31 10:08:41.071757+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
debtor	0	50000	0	0	1	76	2026-12-31 10:08:17.993953+00	2026-12-31 10:08:18.005792+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
suspended	0	0	0	0	0	0	2026-12-31 10:08:16.214498+00	2026-12-31 10:08:16.430776+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
\.


--
-- Data for Name: adapters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.adapters (id, owner, name, model, spec, manifest, files) FROM stdin;
dshydfxro3lcxhlc	capped	tone	m	{"owner": "capped", "price": {"input": "2", "output": "4", "cachedInput": "0.2"}, "source": {"path": "/nonexistent/005"}, "modelRef": "m"}	{"path": "/nonexistent/005", "files": [{"name": "adapter_config.json", "size": 84, "digest": "sha256:644be31806609d3b57117cf2fb2c0e57c94fafd5de64bdcb7a1baa61e4d9945c"}, {"name": "adapter_model.safetensors", "size": 759, "digest": "sha256:5915bc4f84d3668ea918f54d2996023f2b6756b1bb9ee8769772c43a1f2de18c"}]}	c81883ed9e3def77e8ab049e
\.


--
-- Data for Name: approvals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.approvals (id, kind, model, adapter, summary, change, state, requested_by, decided_by, created_at) FROM stdin;
1	promotion	m		m: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00	{"gated": {"m": "b695f1b7eb03"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}	approved	tester	reviewer	2026-12-31 10:08:15.251518+00
2	price	m	dshydfxro3lcxhlc	adapter tone of capped, input/cached/output; shared 1.00/0.10/2.00 to 2.00/0.20/4.00	{"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "reserved": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "dedicated": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}}}	approved	tester	reviewer	2026-12-31 10:08:16.653549+00
3	promotion	rolled		rolled: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00	{"gated": {"rolled-mit": "f3270461b1ba"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}	approved	tester	reviewer	2026-12-31 10:08:18.814132+00
4	promotion	rolled		rolled: revision 2 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00	{"gated": {"rolled-isc": "61550125bbcb"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 2}	approved	tester	reviewer	2026-12-31 10:08:19.914647+00
5	promotion	rolled		rolled: revision 3 takes 10% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00	{"gated": {"rolled-zlib": "9988a750623b"}, "share": 10, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 3}	approved	tester	reviewer	2026-12-31 10:08:21.048987+00
6	price	rolled		model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/3.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z	{"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}}}	approved	tester	reviewer	2026-12-31 10:08:21.453205+00
7	price	rolled		model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/4.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z	{"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "4.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "4.00", "price_cached_input": "0.10"}}}	rejected	tester	reviewer	2026-12-31 10:08:22.096687+00
9	promotion	launched		launched: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00	{"gated": {"launched": "5f2e5e9be97f"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}	approved	tester	reviewer	2026-12-31 10:08:23.541045+00
8	price	rolled		model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/5.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z	{"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}}}	approved	tester	reviewer	2026-12-31 10:08:22.428988+00
\.


--
-- Data for Name: arrears; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.arrears (id, tenant_id, amount, drained, written_off) FROM stdin;
01a2cb92-608b-71b2-aadb-b76c80db37ec	debtor	50000	50000	0
01a2cb92-6123-7a36-81f8-646b82e342f4	debtor	50000	0	50000
01a2cb92-6248-778e-a95c-54b4c0e4abbf	debtor	50000	0	0
\.


--
-- Data for Name: batch_lines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batch_lines (batch_id, number, start, length, lease_id, request_id, failed, sealed) FROM stdin;
batch_01a2cb92b8af719b9fed99cb85a4ea06	2	147	153	834cb095-f504-462a-aa96-78a378ea2b1b	\N	f	\N
batch_01a2cb92b8af719b9fed99cb85a4ea06	1	0	146	834cb095-f504-462a-aa96-78a378ea2b1b	01a2cb92-ba8e-76f4-a8e7-b52ee4bb8bad	f	\\x9bd53c43f95acecde2edc2d7912405d62076ac02507d717ca0d62aa8ce8c9d61d99c1fd03031ac88641161d427a684aeb032713a4eb5b1e1c75dd06e358721f94a9de6c9b251166926e4d065e586a23cd7b0ba86bc2d7f0fec7f9382aaed484a731d2c16d2475d9e30c406985f6318b09e6acda7e3470173b45331defbff5db957932ba7e5f7204fb9bf7c87417b4be0937b9c35bc5b7ac3f8f63ec468d13627ca506446ae25adba16ad0746417c475e880ba80cbf22746bd4bc53d41e44ae7538b7d9a8f69eb725f523b9a3e7153b956cba95a61a258ea711e09fe187b840b4fcaf83e8802284e32cb7d69ebc3be2e71c7342a4b541511ace0c398afca51a6488bf57809856ac0d7c082c5612391a7f378ba6a277b53de7cfe88c9ea31f2518bb67e36d937d377f9948b102329cde654c9c814486b5676f71ec9dd2d2263e8d5454d5d38d735c7fc88db9d365f361ec3ad08a624426277025bd0ec0016575d110e91e6c40b8c92ba0def831a71c9a1b9f716060d3492e5fbab777d7103d8ff44065791225d6b53897d4aafbc552d01b2d56abc5369d95cce5c504a284b4e1bf32194088d2ce67e419b2e2cd2106a35720260a811678838d1b0b918767898619051cbe4ca77cbbc87526f4e9cca5db0b23bfa5d604a649005f832e77fad5481f6381bca23a98971f8c78666092497548e77920e730f60a30dd540c2fae75a23522b99b7ce93ad43c726c881094faed3f2766cc5f1905dc7397f10ddf77e84be4536f240a0cc2ec0c99940db9a98d385f84e51859ba6cd5d978c050128dfb9cb1135df37fa4626b2330d087db2ab87dd1bad8f147ec1e4e6258
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, tenant_id, key_id, endpoint, model, metadata, input_file_id, encoding, output_seconds, total, completed, failed, cost, problems, created_at, expires_at, ending, ending_at, closer, ended_at, output_file_id, error_file_id) FROM stdin;
batch_01a2cb92884072228bb2d0c4a5c7be90	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	/v1/chat/completions	m	{}	file-01a2cb92881e7a21abac6965c6586090	utf-8	2592000	1	1	0	8500	[]	2026-12-31 10:08:27.712133+00	2027-01-01 10:08:27.712133+00	completed	2026-12-31 10:08:28.2274+00	9cfeadd0-ef60-46a9-b0ed-f92cb2afcee0	2026-12-31 10:08:28.700291+00	file-01a2cb928c137a61bbd320360a73e350	
batch_01a2cb928c557cac97b0bf84bf0c6ee7	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	/v1/chat/completions	m	{}	file-01a2cb928c3e7f359df9811247c37148	utf-8	2592000	1	0	1	0	[]	2026-12-31 10:08:28.757827+00	2027-01-01 10:08:28.757827+00	completed	2026-12-31 10:08:29.228494+00	9cfeadd0-ef60-46a9-b0ed-f92cb2afcee0	2026-12-31 10:08:29.717052+00		file-01a2cb928ffe7f37b171987d7d9838ea
batch_01a2cb9290667693ba81ae049f25acda	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	/v1/chat/completions		{}	file-01a2cb92905075dcb2e8d225a768ae11	utf-8	2592000	0	0	0	0	[{"code": "invalid_json", "line": 1, "sealed": "O6zODY/BxVy8XMG/hJr2+rK3XKV53WIOwaCrFRwOyGiZtGeyUkop2VH6oLd6PXwD5M0tdCZ/5/uhrVkW9/wwoh8/vDeN4f9hYU7h67LM3YCnYquuCpZj+AHacJpu/ldLpG0=", "message": "The message was deleted with the input file."}]	2026-12-31 10:08:29.798428+00	2027-01-01 10:08:29.798428+00	failed	2026-12-31 10:08:29.798757+00	\N	2026-12-31 10:08:29.798757+00		
batch_01a2cb92b8af719b9fed99cb85a4ea06	crashed	key_2fkhtnhdowo77zfi	/v1/chat/completions	m	{"job": "nightly"}	file-01a2cb92b89f7242b180c83c9c4b26ca	utf-8	2592000	2	1	0	8500	[]	2026-12-31 10:08:40.111101+00	2999-01-01 00:00:00+00		\N	\N	\N		
\.


--
-- Data for Name: config; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.config (only_row, version, secret_fingerprint, usage_kept_from) FROM stdin;
t	71	fc6664e91479b631eb3cca0aa90804e1	1970-01-01 00:00:00+00
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.decisions (pool, at, decision, prefill) FROM stdin;
launched	2026-12-31 10:08:23.174567+00	{"at": "2026-12-31T10:08:23.174567893Z", "wish": 1, "inputs": {"rate": 0, "ready": 0, "backlog": 0, "batches": 0, "missing": "", "waiting": 0, "occupied": 0, "pressure": false, "requests": 0, "starting": 0, "throughput": 0}, "reason": "up from 0 to 1: 0 requests wait, and no throughput has been measured", "replicas": 1}	f
launched	2026-12-31 10:08:25.306777+00	{"at": "2026-12-31T10:08:25.306777747Z", "wish": 1, "inputs": {"rate": 0, "ready": 1, "backlog": 0, "batches": 0, "missing": "", "waiting": 0, "occupied": 0, "pressure": false, "requests": 0, "starting": 0, "throughput": 6505.28}, "reason": "holding at 1: 0 offered each second and 0 waiting need 0 at 6505 each", "replicas": 1}	f
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id, webhook_id, type, data, created_at, attempts, due_at, delivered_at, failure) FROM stdin;
4	wh_ob6fvrbmcpjv5v4s	balance.low	{"tenant": "debtor", "balance": "0.00", "threshold": "0.75"}	2026-12-31 10:08:18.919633+00	1	\N	2026-12-31 10:08:19.507784+00	
3	wh_ob6fvrbmcpjv5v4s	budget.threshold	{"spent": "0.0003", "budget": "0.0003", "key_id": "key_ftkzdvouqoyt36bk", "tenant": "debtor", "percent": 99}	2026-12-31 10:08:18.919633+00	1	\N	2026-12-31 10:08:19.508128+00	
2	wh_ob6fvrbmcpjv5v4s	budget.threshold	{"spent": "0.0003", "budget": "0.0003", "key_id": "key_ftkzdvouqoyt36bk", "tenant": "debtor", "percent": 80}	2026-12-31 10:08:18.919633+00	1	\N	2026-12-31 10:08:19.508395+00	
1	wh_ob6fvrbmcpjv5v4s	budget.threshold	{"spent": "0.0003", "budget": "0.0003", "key_id": "key_ftkzdvouqoyt36bk", "tenant": "debtor", "percent": 50}	2026-12-31 10:08:18.919633+00	1	\N	2026-12-31 10:08:19.512868+00	
5	wh_ob6fvrbmcpjv5v4s	arrears.owed	{"tenant": "debtor", "arrears": "0.00005"}	2026-12-31 10:08:18.919633+00	1	\N	2026-12-31 10:08:19.522692+00	
6	wh_ueasffghoabs3cye	arrears.owed	{"tenant": "debtor", "arrears": "0.00005"}	2026-12-31 10:08:19.271721+00	4	2026-12-31 10:08:53.033889+00	\N	it answered 500
\.


--
-- Data for Name: demands; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.demands (gateway, demand, offers, expires_at) FROM stdin;
cbc25c38-1233-4780-a952-4f2bdd87f438	{}	{"m 1 shared ": {"age": 24.181110266, "began": 1798711697184713, "total": {"tokens": 110.83333333333334, "seconds": 0.042734763366666664}, "running": 0, "typical": {"tokens": 13.854166666666668, "seconds": 0.005341845420833333}, "waiting": 0, "requests": 8}}	2000-01-01 00:00:00+00
780b44cb-7cff-4cc7-8d14-3c191f1a055a	{}	{}	2000-01-01 00:00:00+00
834cb095-f504-462a-aa96-78a378ea2b1b	{"m 1 shared ": [{"tenant": "crashed", "weight": 1, "priority": 2, "reserved": 0, "sequences": 1}, {"tenant": "capped", "weight": 4, "priority": 1, "reserved": 0, "sequences": 1}], "m 1 shared  batches": [{"tenant": "", "weight": 0, "priority": 0, "reserved": 0, "sequences": 1}]}	{"m 1 shared ": {"age": 0.929989017, "began": 1798711719660524, "total": {"tokens": 4, "seconds": 0}, "batches": {"behind": false, "sequences": 0.00014467672859335722}, "running": 2, "typical": {"tokens": 2, "seconds": 0}, "waiting": 0, "requests": 2}}	2000-01-01 00:00:00+00
83d5ec04-679f-4ff9-99d6-7ebfa494eec8	{"m 1 shared ": [{"tenant": "t-nsqrr6ty", "weight": 1, "priority": 2, "reserved": 0, "sequences": 1}]}	{"m 1 shared ": {"age": 0.250030601, "began": 1798711721062329, "total": {"tokens": 2, "seconds": 0}, "running": 0, "typical": {"tokens": 2, "seconds": 0}, "waiting": 0, "requests": 1}}	2000-01-01 00:00:00+00
\.


--
-- Data for Name: engine_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.engine_hourly (hour, model, replica_seconds, cost) FROM stdin;
2026-12-31 10:00:00+00	launched	6.511519847	0
2026-12-31 10:00:00+00	rolled	62.47812920799998	43387494
2026-12-31 10:00:00+00	m	25.346680315000004	17601819
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id, tenant_id, kind, amount, request_id, postpaid, idempotency_key, reason, created_at) FROM stdin;
1	capped	refund	29200	01a2cb92-5f2b-79f4-aca2-cb893a1d61b3	t	\N	a wrong answer	2026-12-31 10:08:17.33248+00
2	debtor	credit	50000	\N	f	payment-1	by card	2026-12-31 10:08:17.501168+00
3	debtor	shortfall	50000	01a2cb92-608b-71b2-aadb-b76c80db37ec	f	\N		2026-12-31 10:08:17.570385+00
4	debtor	credit	100000	\N	f	\N		2026-12-31 10:08:17.677635+00
5	debtor	drain	50000	01a2cb92-608b-71b2-aadb-b76c80db37ec	f	\N		2026-12-31 10:08:17.677635+00
6	debtor	shortfall	50000	01a2cb92-6123-7a36-81f8-646b82e342f4	f	\N		2026-12-31 10:08:17.715591+00
7	debtor	write_off	50000	01a2cb92-6123-7a36-81f8-646b82e342f4	f	\N	goodwill	2026-12-31 10:08:17.806548+00
8	debtor	correction	50000	\N	f	\N	a lost payment	2026-12-31 10:08:17.962494+00
9	debtor	shortfall	50000	01a2cb92-6248-778e-a95c-54b4c0e4abbf	f	\N		2026-12-31 10:08:18.003427+00
10	t-nsqrr6ty	credit	5000000000	\N	f	\N		2026-12-31 10:08:26.867959+00
11	crashed	credit	1000000000	\N	f	\N		2026-12-31 10:08:30.195628+00
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, at, actor, action, subject, detail) FROM stdin;
1	2026-12-31 10:08:13.840739+00	database	admin.create	tester	{}
2	2026-12-31 10:08:14.044331+00	gateway	secret.load	cbc25c38-1233-4780-a952-4f2bdd87f438	{"pid": 21017, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
3	2026-12-31 10:08:14.441706+00	database	admin.create	reviewer	{}
4	2026-12-31 10:08:14.539404+00	tester	webhook.create	wh_ob6fvrbmcpjv5v4s	{"events": ["balance.low", "budget.threshold", "arrears.owed", "canary.failed"]}
5	2026-12-31 10:08:14.662131+00	tester	webhook.create	wh_ueasffghoabs3cye	{"events": ["arrears.owed"]}
6	2026-12-31 10:08:14.963724+00	tester	price.change	model m	{"new": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}}, "old": null, "override": false}
7	2026-12-31 10:08:14.963724+00	tester	apply.Model	m	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/004"}, "capabilities": ["tools", "reasoning"], "contextLength": 32768, "maxOutputTokens": 32768}
8	2026-12-31 10:08:14.963724+00	tester	apply.ModelPool	m	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "lora": {"maxRank": 8, "maxActive": 4}, "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "m", "endpoints": ["http://m.invalid"], "objectives": {"firstTokenMs": 1}, "replicaHourlyCost": "2.5"}
9	2026-12-31 10:08:15.036932+00	control	key.create	key_ylj62jdo4m2unkpz	{"id": "key_ylj62jdo4m2unkpz", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-31T10:08:15.036932Z", "expires_at": "2027-01-01T11:08:15.03688Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_6g3euet7kiumcljp", "budget_reset": "never"}
10	2026-12-31 10:08:15.036932+00	control	key.create	key_y5e6tneqx6damlkl	{"id": "key_y5e6tneqx6damlkl", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-31T10:08:15.036932Z", "expires_at": "2027-01-01T11:08:15.03688Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_6l3yb7ghpdk2uiqa", "budget_reset": "never"}
11	2026-12-31 10:08:15.248326+00	tester	model.gate	m	{"pool": "m", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}
12	2026-12-31 10:08:15.251518+00	tester	approval.request	m	{"id": 1, "kind": "promotion", "change": {"gated": {"m": "b695f1b7eb03"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}}
13	2026-12-31 10:08:15.400553+00	reviewer	approval.approved	m	{"id": 1, "kind": "promotion", "model": "m", "state": "approved", "summary": "m: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00", "created_at": "2026-12-31T10:08:15.251518Z", "decided_by": "reviewer", "requested_by": "tester"}
14	2026-12-31 10:08:15.400553+00	tester	model.promote	m	{"share": 0, "state": "live", "change": {"gated": {"m": "b695f1b7eb03"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}, "revision": 1}
15	2026-12-31 10:08:15.460766+00	tester	tenant.create	capped	{"id": "capped", "rpm": 600, "tpm": 900000, "tier": "reserved", "batch": true, "max_n": 3, "weight": 4, "padding": "size", "postpaid": true, "suspended": false, "prefer_429": true, "max_context": 8192, "max_streams": 7, "monthly_budget": "250.00"}
16	2026-12-31 10:08:15.534163+00	tester	key.create	key_gveeo4l6q54ktip2	{"id": "key_gveeo4l6q54ktip2", "name": "limited", "budget": "12.50", "models": ["m"], "scopes": ["chat", "models"], "made_by": null, "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:15.534163Z", "expires_at": "2999-01-01T00:00:00Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_7t2ptwhqs5wb6nkc", "budget_reset": "weekly"}
17	2026-12-31 10:08:15.687866+00	tester	trust-group.rotate	tg_7t2ptwhqs5wb6nkc	{"id": "tg_7t2ptwhqs5wb6nkc", "tenant_id": "capped", "generation": 2}
18	2026-12-31 10:08:15.804255+00	tester	key.create	key_rvwq4omvly4tvfhm	{"id": "key_rvwq4omvly4tvfhm", "name": "revoked", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:15.804255Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_iqgko5onokg22ja7", "budget_reset": "never"}
19	2026-12-31 10:08:15.926825+00	tester	key.revoke	key_rvwq4omvly4tvfhm	{}
20	2026-12-31 10:08:16.058222+00	tester	key.create	key_dktfzxjqdxhasaxg	{"id": "key_dktfzxjqdxhasaxg", "name": "maker", "budget": "0.00", "models": [], "scopes": ["keys"], "made_by": null, "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:16.058222Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_cqyrf2qq3qufej5k", "budget_reset": "never"}
21	2026-12-31 10:08:16.096803+00	key_dktfzxjqdxhasaxg	key.create	key_kldk6xc3djqpwajo	{"id": "key_kldk6xc3djqpwajo", "name": "made", "budget": "5.00", "models": [], "scopes": ["chat", "completions", "embeddings", "rerank", "models"], "made_by": "key_dktfzxjqdxhasaxg", "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:16.096803Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_7n7byyn3ssyuciil", "budget_reset": "daily"}
22	2026-12-31 10:08:16.141311+00	key_dktfzxjqdxhasaxg	key.update	key_kldk6xc3djqpwajo	{"id": "key_kldk6xc3djqpwajo", "name": "made", "budget": "5.00", "models": [], "scopes": ["chat", "completions", "embeddings", "rerank", "models"], "made_by": "key_dktfzxjqdxhasaxg", "disabled": true, "tenant_id": "capped", "created_at": "2026-12-31T10:08:16.096803Z", "expires_at": null, "revoked_at": null, "updated_at": "2026-12-31T10:08:16.141311Z", "trust_group": "tg_7n7byyn3ssyuciil", "budget_reset": "daily"}
23	2026-12-31 10:08:16.214498+00	tester	tenant.create	suspended	{"id": "suspended", "rpm": 0, "tpm": 0, "tier": "shared", "batch": false, "max_n": 0, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
84	2026-12-31 10:08:26.867959+00	tester	credit.post	t-nsqrr6ty	{"id": 10, "kind": "credit", "amount": "5.00", "reason": "", "tenant_id": "t-nsqrr6ty", "created_at": "2026-12-31T10:08:26.867959Z", "request_id": null, "idempotency_key": null}
24	2026-12-31 10:08:16.303233+00	tester	tenant.update	suspended	{"id": "suspended", "rpm": 0, "tpm": 0, "tier": "shared", "batch": false, "max_n": 2, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
25	2026-12-31 10:08:16.423332+00	tester	tenant.update	suspended	{"id": "suspended", "rpm": 0, "tpm": 0, "tier": "shared", "batch": false, "max_n": 2, "weight": 1, "padding": "off", "postpaid": false, "suspended": true, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
26	2026-12-31 10:08:16.503631+00	tester	key.create	key_q7uru2vg4znczy6i	{"id": "key_q7uru2vg4znczy6i", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:16.503631Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_xjoj2w7ormmcwhag", "budget_reset": "never"}
27	2026-12-31 10:08:16.653549+00	tester	approval.request	m	{"id": 2, "kind": "price", "change": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "reserved": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "dedicated": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}}}}
28	2026-12-31 10:08:16.653549+00	tester	apply.Adapter	tone	{"owner": "capped", "price": {"input": "2", "output": "4", "cachedInput": "0.2"}, "source": {"path": "/nonexistent/005"}, "modelRef": "m"}
41	2026-12-31 10:08:18.803502+00	tester	model.gate	rolled	{"pool": "rolled-mit", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}
42	2026-12-31 10:08:18.814132+00	tester	approval.request	rolled	{"id": 3, "kind": "promotion", "change": {"gated": {"rolled-mit": "f3270461b1ba"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}}
29	2026-12-31 10:08:17.011412+00	reviewer	approval.approved	m	{"id": 2, "kind": "price", "model": "m", "state": "approved", "adapter": "dshydfxro3lcxhlc", "summary": "adapter tone of capped, input/cached/output; shared 1.00/0.10/2.00 to 2.00/0.20/4.00", "created_at": "2026-12-31T10:08:16.653549Z", "decided_by": "reviewer", "requested_by": "tester"}
30	2026-12-31 10:08:17.011412+00	tester	price.change	m	{"new": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "reserved": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "dedicated": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}}}, "approval": 2}
31	2026-12-31 10:08:17.33248+00	tester	refund.post	capped	{"id": 1, "kind": "refund", "amount": "0.0000292", "reason": "a wrong answer", "tenant_id": "capped", "created_at": "2026-12-31T10:08:17.33248Z", "request_id": "01a2cb92-5f2b-79f4-aca2-cb893a1d61b3", "idempotency_key": null}
32	2026-12-31 10:08:17.413267+00	tester	tenant.create	debtor	{"id": "debtor", "rpm": 0, "tpm": 0, "tier": "shared", "batch": false, "max_n": 0, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
33	2026-12-31 10:08:17.446497+00	tester	key.create	key_ftkzdvouqoyt36bk	{"id": "key_ftkzdvouqoyt36bk", "name": "", "budget": "0.0003", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "debtor", "created_at": "2026-12-31T10:08:17.446497Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_r3lgy2nj7d2ji3aq", "budget_reset": "never"}
34	2026-12-31 10:08:17.501168+00	tester	credit.post	debtor	{"id": 2, "kind": "credit", "amount": "0.00005", "reason": "by card", "tenant_id": "debtor", "created_at": "2026-12-31T10:08:17.501168Z", "request_id": null, "idempotency_key": "payment-1"}
35	2026-12-31 10:08:17.677635+00	tester	credit.post	debtor	{"id": 4, "kind": "credit", "amount": "0.0001", "reason": "", "tenant_id": "debtor", "created_at": "2026-12-31T10:08:17.677635Z", "request_id": null, "idempotency_key": null}
36	2026-12-31 10:08:17.806548+00	tester	arrears.write-off	debtor	{"id": "01a2cb92-6123-7a36-81f8-646b82e342f4", "owed": "0.00", "state": "written_off", "amount": "0.00005", "drained": "0.00", "tenant_id": "debtor", "created_at": "2026-12-31T10:08:17.699Z", "written_off": "0.00005"}
37	2026-12-31 10:08:17.962494+00	tester	correction.post	debtor	{"id": 8, "kind": "correction", "amount": "0.00005", "reason": "a lost payment", "tenant_id": "debtor", "created_at": "2026-12-31T10:08:17.962494Z", "request_id": null, "idempotency_key": null}
38	2026-12-31 10:08:18.282684+00	tester	price.change	model rolled	{"new": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}}, "old": null, "override": false}
39	2026-12-31 10:08:18.282684+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "mit", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512}
40	2026-12-31 10:08:18.282684+00	tester	apply.ModelPool	rolled-mit	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-mit.invalid"], "replicaHourlyCost": "2.5"}
43	2026-12-31 10:08:19.139534+00	reviewer	approval.approved	rolled	{"id": 3, "kind": "promotion", "model": "rolled", "state": "approved", "summary": "rolled: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00", "created_at": "2026-12-31T10:08:18.814132Z", "decided_by": "reviewer", "requested_by": "tester"}
44	2026-12-31 10:08:19.139534+00	tester	model.promote	rolled	{"share": 0, "state": "live", "change": {"gated": {"rolled-mit": "f3270461b1ba"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}, "revision": 1}
45	2026-12-31 10:08:19.384149+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "isc", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512}
46	2026-12-31 10:08:19.384149+00	tester	apply.ModelPool	rolled-isc	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-isc.invalid"], "replicaHourlyCost": "2.5"}
47	2026-12-31 10:08:19.905826+00	tester	model.gate	rolled	{"pool": "rolled-isc", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 2}
48	2026-12-31 10:08:19.914647+00	tester	approval.request	rolled	{"id": 4, "kind": "promotion", "change": {"gated": {"rolled-isc": "61550125bbcb"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 2}}
49	2026-12-31 10:08:20.255594+00	reviewer	approval.approved	rolled	{"id": 4, "kind": "promotion", "model": "rolled", "state": "approved", "summary": "rolled: revision 2 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00", "created_at": "2026-12-31T10:08:19.914647Z", "decided_by": "reviewer", "requested_by": "tester"}
50	2026-12-31 10:08:20.255594+00	tester	model.promote	rolled	{"share": 0, "state": "live", "change": {"gated": {"rolled-isc": "61550125bbcb"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 2}, "revision": 2}
51	2026-12-31 10:08:20.473995+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "zlib", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512}
52	2026-12-31 10:08:20.473995+00	tester	apply.ModelPool	rolled-zlib	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-zlib.invalid"], "replicaHourlyCost": "2.5"}
75	2026-12-31 10:08:23.839628+00	reviewer	approval.approved	rolled	{"id": 8, "kind": "price", "model": "rolled", "state": "approved", "summary": "model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/5.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z", "created_at": "2026-12-31T10:08:22.428988Z", "decided_by": "reviewer", "requested_by": "tester"}
76	2026-12-31 10:08:23.839628+00	tester	price.change	rolled	{"new": {"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}}}, "approval": 8}
77	2026-12-31 10:08:24.066535+00	tester	pool.limits	launched	{"sequences": 1, "watermark": 0.8, "tokens_per_second": 6505.28, "decode_tokens_per_second": 1986.8, "prefill_tokens_per_second": 7275.57}
80	2026-12-31 10:08:26.32353+00	tester	user.create	finance	{"name": "finance", "role": "owner", "tenant": "capped"}
81	2026-12-31 10:08:26.338256+00	finance	session.create	ses_abqceqjnqxgprvda	{"id": "ses_abqceqjnqxgprvda", "name": "finance", "role": "owner", "source": "token", "tenant": "capped", "created_at": "2026-12-31T10:08:26.338256Z", "expires_at": "2026-12-31T22:08:26.338256Z"}
82	2026-12-31 10:08:26.430185+00	tester	model.retire	launched	{"share": 0, "state": "retired", "change": null, "revision": 1}
83	2026-12-31 10:08:26.586396+00	tester	tenant.create	t-nsqrr6ty	{"id": "t-nsqrr6ty", "rpm": 600, "tpm": 0, "tier": "shared", "batch": true, "max_n": 0, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
86	2026-12-31 10:08:27.222906+00	tester	key.create	key_2uo5or2fnosm4rs4	{"id": "key_2uo5or2fnosm4rs4", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "t-nsqrr6ty", "created_at": "2026-12-31T10:08:27.222906Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_jezfphstobpzmy3k", "budget_reset": "never"}
53	2026-12-31 10:08:21.03042+00	tester	model.gate	rolled	{"pool": "rolled-zlib", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 3}
54	2026-12-31 10:08:21.048987+00	tester	approval.request	rolled	{"id": 5, "kind": "promotion", "change": {"gated": {"rolled-zlib": "9988a750623b"}, "share": 10, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 3}}
55	2026-12-31 10:08:21.296268+00	reviewer	approval.approved	rolled	{"id": 5, "kind": "promotion", "model": "rolled", "state": "approved", "summary": "rolled: revision 3 takes 10% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00; reserved 3.00/0.30/6.00", "created_at": "2026-12-31T10:08:21.048987Z", "decided_by": "reviewer", "requested_by": "tester"}
56	2026-12-31 10:08:21.296268+00	tester	model.promote	rolled	{"share": 10, "state": "live", "change": {"gated": {"rolled-zlib": "9988a750623b"}, "share": 10, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 3}, "revision": 2}
57	2026-12-31 10:08:21.453205+00	tester	approval.request	rolled	{"id": 6, "kind": "price", "change": {"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}}}}
58	2026-12-31 10:08:21.453205+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "3", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "zlib", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512, "priceEffectiveAt": "2999-01-01"}
59	2026-12-31 10:08:21.899051+00	reviewer	approval.approved	rolled	{"id": 6, "kind": "price", "model": "rolled", "state": "approved", "summary": "model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/3.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z", "created_at": "2026-12-31T10:08:21.453205Z", "decided_by": "reviewer", "requested_by": "tester"}
60	2026-12-31 10:08:21.899051+00	tester	price.change	rolled	{"new": {"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}}}, "approval": 6}
61	2026-12-31 10:08:22.096687+00	tester	approval.request	rolled	{"id": 7, "kind": "price", "change": {"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "4.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "4.00", "price_cached_input": "0.10"}}}}
62	2026-12-31 10:08:22.096687+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "4", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "zlib", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512, "priceEffectiveAt": "2999-01-01"}
63	2026-12-31 10:08:22.327397+00	reviewer	approval.rejected	rolled	{"id": 7, "kind": "price", "model": "rolled", "state": "rejected", "summary": "model rolled, input/cached/output; shared 1.00/0.10/2.00 to 1.00/0.10/4.00; reserved 3.00/0.30/6.00; from 2999-01-01T00:00:00Z", "created_at": "2026-12-31T10:08:22.096687Z", "decided_by": "reviewer", "requested_by": "tester"}
64	2026-12-31 10:08:22.428988+00	tester	approval.request	rolled	{"id": 8, "kind": "price", "change": {"from": "2999-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}}}}
65	2026-12-31 10:08:22.428988+00	tester	apply.Model	rolled	{"task": "generate", "price": {"input": "1", "output": "5", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "zlib", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512, "priceEffectiveAt": "2999-01-01"}
66	2026-12-31 10:08:22.592346+00	tester	model.deprecate	rolled	{"share": 10, "state": "deprecated", "change": {"sunset": "2999-01-01T00:00:00Z", "successor": "m"}, "revision": 2}
67	2026-12-31 10:08:22.739718+00	tester	model.disable	rolled	{"share": 10, "state": "deprecated", "change": null, "revision": 2}
68	2026-12-31 10:08:23.101373+00	tester	price.change	model launched	{"new": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}}, "old": null, "override": false}
69	2026-12-31 10:08:23.101373+00	tester	apply.Model	launched	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/007"}, "capabilities": ["tools", "reasoning"]}
70	2026-12-31 10:08:23.101373+00	tester	apply.ModelPool	launched	{"gate": {"perTokenMs": 10000, "firstTokenMs": 60000}, "tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "maxNumSeqs": 1, "servedModelName": "launched", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "scaling": {"scaleDownStabilizationSeconds": 300}, "modelRef": "launched", "replicas": {"max": 2, "min": 1}}
87	2026-12-31 10:08:27.448612+00	tester	key.revoke	key_2uo5or2fnosm4rs4	{}
71	2026-12-31 10:08:23.533076+00	tester	model.gate	launched	{"pool": "launched", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}
72	2026-12-31 10:08:23.541045+00	tester	approval.request	launched	{"id": 9, "kind": "promotion", "change": {"gated": {"launched": "5f2e5e9be97f"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}}
73	2026-12-31 10:08:23.753155+00	reviewer	approval.approved	launched	{"id": 9, "kind": "promotion", "model": "launched", "state": "approved", "summary": "launched: revision 1 takes 100% of the traffic; waived [digests launch compatibility capacity tools reasoning quality speculative]: checked offline, input/cached/output; shared 1.00/0.10/2.00", "created_at": "2026-12-31T10:08:23.541045Z", "decided_by": "reviewer", "requested_by": "tester"}
74	2026-12-31 10:08:23.753155+00	tester	model.promote	launched	{"share": 0, "state": "live", "change": {"gated": {"launched": "5f2e5e9be97f"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "checked offline"}, "revision": 1}, "revision": 1}
78	2026-12-31 10:08:26.202421+00	tester	user.create	auditor	{"name": "auditor", "role": "operator", "tenant": ""}
79	2026-12-31 10:08:26.23757+00	auditor	session.create	ses_wn42uy4bealjre6v	{"id": "ses_wn42uy4bealjre6v", "name": "auditor", "role": "operator", "source": "token", "tenant": "", "created_at": "2026-12-31T10:08:26.23757Z", "expires_at": "2026-12-31T22:08:26.23757Z"}
85	2026-12-31 10:08:27.052458+00	tester	key.create	key_ch7rfxgaipmjw7xb	{"id": "key_ch7rfxgaipmjw7xb", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "t-nsqrr6ty", "created_at": "2026-12-31T10:08:27.052458Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_rbvpdczq7yu2eh66", "budget_reset": "never"}
88	2026-12-31 10:08:27.602674+00	gateway	secret.load	9cfeadd0-ef60-46a9-b0ed-f92cb2afcee0	{"pid": 22607, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
91	2026-12-31 10:08:30.3793+00	tester	key.create	key_2fkhtnhdowo77zfi	{"id": "key_2fkhtnhdowo77zfi", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "crashed", "created_at": "2026-12-31T10:08:30.3793Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_o4zehn32npefckiv", "budget_reset": "never"}
89	2026-12-31 10:08:30.012755+00	tester	tenant.create	crashed	{"id": "crashed", "rpm": 0, "tpm": 0, "tier": "shared", "batch": true, "max_n": 0, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
90	2026-12-31 10:08:30.195628+00	tester	credit.post	crashed	{"id": 11, "kind": "credit", "amount": "1.00", "reason": "", "tenant_id": "crashed", "created_at": "2026-12-31T10:08:30.195628Z", "request_id": null, "idempotency_key": null}
92	2026-12-31 10:08:30.582584+00	gateway	secret.load	9093e7f8-104c-4f18-b62c-514565aac4f0	{"pid": 22989, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
93	2026-12-31 10:08:33.412216+00	gateway	secret.load	780b44cb-7cff-4cc7-8d14-3c191f1a055a	{"pid": 23268, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
94	2026-12-31 10:08:39.164059+00	control	key.create	key_uoh47awwm4n2fh3a	{"id": "key_uoh47awwm4n2fh3a", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-31T10:08:39.164059Z", "expires_at": "2027-01-01T11:08:39.163912Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_orfmbvwsmp5zwufw", "budget_reset": "never"}
95	2026-12-31 10:08:39.164059+00	control	key.create	key_o34zsbkvziwrwo65	{"id": "key_o34zsbkvziwrwo65", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-31T10:08:39.164059Z", "expires_at": "2027-01-01T11:08:39.163912Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_f7q4f3esoqbilrtu", "budget_reset": "never"}
96	2026-12-31 10:08:39.467923+00	gateway	secret.load	834cb095-f504-462a-aa96-78a378ea2b1b	{"pid": 23998, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
97	2026-12-31 10:08:39.919267+00	tester	key.create	key_ax7gj76453edq3ez	{"id": "key_ax7gj76453edq3ez", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "capped", "created_at": "2026-12-31T10:08:39.919267Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_zutf6xpvv7mn6oyf", "budget_reset": "never"}
98	2026-12-31 10:08:40.984349+00	gateway	secret.load	83d5ec04-679f-4ff9-99d6-7ebfa494eec8	{"pid": 24172, "host": "host", "fingerprints": ["fc6664e91479b631eb3cca0aa90804e1"]}
\.


--
-- Data for Name: file_chunks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_chunks (file_id, number, sealed) FROM stdin;
file-01a2cb92881e7a21abac6965c6586090	0	\\x5289bb05ca7b06899251b60479be52cc19ef366f2b0ff88e817b2bfb3610c07470848475d0e19f8d4e888c238da4d3377258941cd1d8c878baacafe8e62e8cb7817c2aff6668b4842cee9b3b72a8d0c7f16fd56f79bb7f793d12cc3aa6bd39cbd07a4f87c8407a4329103e3475139a2035337671f50adc22086d086aac4e3b08d37ac9beb8cb5a4f91c341cfdf3980549a46a329b50858c008285ac0935b
file-01a2cb928c137a61bbd320360a73e350	0	\\x98489d14f3486fe7fae71df29d221b5188f065d964a588e941c636222d3e1c89b03a1f09a5b893387612f2d2b218a101c221e86f6c0466489d73ceca5f61343b2c7f929e9d154906fbd09741f1455188928748872aef0b8ec2ea584fbce01d48dbd10c3f4063c856e5842912965ecba295394e7c4dfdd4ab510900c4e49c8dc600f75c89b046634f666e0de3d9b8771f7ebc20a8e308cfa408516ca45cccad98138022ee03774a9fe3b60f04c119619ebafe90aa739fb8742c17d6c1c69defa426ca7c57ab4fed3aec42ffac6e12c70cbbf201f8786b850fa8e4d8f8d88937944620a3f8ffa173f786784cc744a6bdc98e83bd59f2a2c69d580796003d0481f67f12b74c30943060a81b36bd9986461f290cdbd0961423a723ffc6c6360c1005a174f4326a4bfa8ac131101c85ae7c3f8c0d7476e5881b5e38ba2d8d2eeff396f9658493baa2fb55612345fda31bfe5b14191c975c8abf5ff5e09d3d20697adb369aa1839a555e44cd8d020837876b785766071d7a2bf3b49d35012277ad85bcfb21f9ad04d587d408e0a6762949e3c842e2e8d57aa883e6ea4b9a969482cc8dd44257edad60d2a3125d75f05a6acbc85909cbb27c91293103608f56939533d7cf123339d1ac0c9975929d4357371c8ee42cf988c80ebfe73e9f252f30d81128cd3589850cf563ddd02b478dd69dfbd86036158ca6ccad81ef8563a1f50bd4d620e5a2bb69f35fdd3449f2929d37ee8c811934ba6b577f3ca55c4df3459d39260a5fa79105a7823d0062c2864ded6d73fb49282bc0516a55a1e08038d2246aad5545435745d673c0e4b098bf573c6bcd7152aba2ba7ae828eb
file-01a2cb928c3e7f359df9811247c37148	0	\\x8bb9f31ac177539e58eadb0c036b1edd1cc7bf8911fcd70f89450cba8c30fcb3da9025768b3a21837bcef51fff118881f2e2df55768104acbaca5c58cdeb7727b28f60f4145748b25a1d8fd26cdbc302d4641cf0ab3e7917a37e3bbb08c86440bad48df000e65d670eec1669a563af68fffc8dfaf7a4a0ba0248ad3f37699bce86737fd213616be31535148197fc7016060a8c0f0f0703227f62934cd184
file-01a2cb928ffe7f37b171987d7d9838ea	0	\\x97c98e81e1bdbf5392afaeb3edd762385424f52002e2b0edc4845ea15e5148283183e6039d74db2f8dfb5a56155bd8f3d1aa1cc6a82a3acb96900038a68d7151bec18daf8a8d7eab7728089f28e1ec65ee6f6daa155b97098ff2ab24345f05b48ad57854432d343b1e32c2fe7d091a438f579dd61790f498b2ef14cd19b9098b855288b0e282a76c6a08c68ef972ee78ba04831ee1a1e867b7df2616f579e5ff4bc6c902d115917c32dfc564cc69ae24744add3e7caf069777336eccd7330d99dcf754244f9529e79f9050236ff2d2dde36c456a278540c0d04630dc8c996a439381eea4d34cb143e66867450e311e3c3c7c4940f1c9a8d027374a1a5c847cc471cba24177764d1b1e3e2051fd69f66f4377e103dfe0bbb9e789c29a44e60106eb579559c678548c084dcb25b673c65ea41bfb99dbc49d195b5ec225a392fd099f4d426801790f1f3cacf464689697ecc3a5b6e89b02ae1e0fef9362ac9a9ae64da9eac571248304a917c5d7bc8d936e028aeb85b880149127a1af1b33e50e772e890b5b172780703bfa9bd31b70ba8fc65badd720a448ab0e4e1248a40891f31e05e8e9170b0ac90bed82b4214246f5fa5532
file-01a2cb92905075dcb2e8d225a768ae11	0	\\xa4c2e6a035093792ab377b11cb266fba66fd93b33c591bdbaeead3db97
file-01a2cb92b89f7242b180c83c9c4b26ca	0	\\x69602dbb31f6a34f1c019419351caec8ffd62db681fd9cba1df57559895b7830da7d45bc02eb8472df5b4ac8c7d8278551ea206d87e5b9ba1ae63942c89b69b336a287f3b5effa5aa015c61e6de221df8f1da251c447db73840aea89214c352a080376b73e1cf571bd72239bb085ab7cdc7fc9696e3042914404f8a42b42c92d275108482d205d57fc9adb832c70a32e4cfa16ab5a9bbba679928f674e680bd2e609367124dec8a59115ae5fd00ba866618ecf25119453b44a9a35a99d557bfa61d7cae407ebfd0210bf4e1795fab8dc235a3d60195926530a215f1ea47159dc9e093ab487dd1523ae6d2dd8f3a31da8cabfa3e848be3ffdd6c3b4e5feb7197f69705807f3840e0ef374e7896b7bbd852d2fb4122a81bf50afc75e3efc04fdba63c3be73ffa8fdb17345a9a57bf91b3e90aa621b6cf519697f7e7b20bcf593d2697cc97027f0f3bc
\.


--
-- Data for Name: file_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_keys (file_id, fingerprint, wrapped) FROM stdin;
file-01a2cb92881e7a21abac6965c6586090	fc6664e91479b631eb3cca0aa90804e1	\\x14dd1c0e814172c198d38317601fa0fce6d75a418f1ff1a8810a4bd35e217e67e19a9d58d8194a917e91c89d2f692fef15d8f6eec4f0e7cdff628313
file-01a2cb928c137a61bbd320360a73e350	fc6664e91479b631eb3cca0aa90804e1	\\x5a40c7c335f974314393191dc6e8609d596d7fea8bc7c9ab52145a2ad095eeebfec7860a046e1e248c8bf115809db3bdd8412858d37c6e871ef38cfb
file-01a2cb928c3e7f359df9811247c37148	fc6664e91479b631eb3cca0aa90804e1	\\x09c1596c32441c24d1aadf5d2714613370a0c22426d73f8a347780226726949824d67615510bde03098a6636b502390adcb47ec152deedd6ab325229
file-01a2cb928ffe7f37b171987d7d9838ea	fc6664e91479b631eb3cca0aa90804e1	\\xbdc127e17e1e5bf6cdd122dca66aab4b0d042c106e528d439d78939d1b46badbaf2148409473a12726fe5c544d7b77daf6976b64abf616c25b8701b4
file-01a2cb92905075dcb2e8d225a768ae11	fc6664e91479b631eb3cca0aa90804e1	\\x1fcd25f672a9840f1c693763d6e13dc77920513b44e697c69d5544a07a4ca378e9914de6fd9268bd910229f8cc44db8fce3afc2b920902460eb4cd47
file-01a2cb92b89f7242b180c83c9c4b26ca	fc6664e91479b631eb3cca0aa90804e1	\\x2a276c87331fe0e068cd0601ff2542d5ad00481ee007604212ab6990d20d335d59af94fa48fb1df16c123ad772f38dc2a842a6ac93d1c06ebf34f167
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (id, tenant_id, name, purpose, bytes, in_bucket, state, created_at, expires_at) FROM stdin;
file-01a2cb92881e7a21abac6965c6586090	t-nsqrr6ty	in.jsonl	batch	130	f	ready	2026-12-31 10:08:27.69351+00	2999-01-01 00:00:00+00
file-01a2cb928c137a61bbd320360a73e350	t-nsqrr6ty	batch_01a2cb92884072228bb2d0c4a5c7be90_output.jsonl	batch_output	573	f	ready	2026-12-31 10:08:28.699812+00	2999-01-01 00:00:00+00
file-01a2cb928c3e7f359df9811247c37148	t-nsqrr6ty	in.jsonl	batch	130	f	ready	2026-12-31 10:08:28.747398+00	2999-01-01 00:00:00+00
file-01a2cb928ffe7f37b171987d7d9838ea	t-nsqrr6ty	batch_01a2cb928c557cac97b0bf84bf0c6ee7_error.jsonl	batch_output	407	f	ready	2026-12-31 10:08:29.716896+00	2999-01-01 00:00:00+00
file-01a2cb92905075dcb2e8d225a768ae11	t-nsqrr6ty	in.jsonl	batch	1	f	ready	2026-12-31 10:08:29.794285+00	2999-01-01 00:00:00+00
file-01a2cb92b89f7242b180c83c9c4b26ca	crashed	in.jsonl	batch	300	f	ready	2026-12-31 10:08:40.099793+00	2999-01-01 00:00:00+00
\.


--
-- Data for Name: fleet_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.fleet_hourly (hour, model, requests, prompt_tokens, cached_tokens, completion_tokens, cost, refunded, failed, rejected, answered, late, first_token_ms) FROM stdin;
2026-11-29 10:00:00+00	m	1	3	0	10	23000	0	1	0	0	0	0
\.


--
-- Data for Name: gate_reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.gate_reports (id, model, revision, pool, key, report) FROM stdin;
1	m	1	m	b695f1b7eb03	{"at": "2026-12-31T10:08:15.139054976Z", "key": "b695f1b7eb03", "pool": "m", "actor": "tester", "model": "m", "checks": [{"name": "digests", "detail": "endpoints load their own weights", "status": "skipped"}, {"name": "launch", "detail": "checked offline", "status": "waived"}, {"name": "compatibility", "detail": "checked offline", "status": "waived"}, {"name": "isolation", "detail": "m-051ed45c is proven", "status": "passed"}, {"name": "capacity", "detail": "checked offline", "status": "waived"}, {"name": "tools", "detail": "checked offline", "status": "waived"}, {"name": "reasoning", "detail": "checked offline", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 1}
2	rolled	1	rolled-mit	f3270461b1ba	{"at": "2026-12-31T10:08:18.523756278Z", "key": "f3270461b1ba", "pool": "rolled-mit", "actor": "tester", "model": "rolled", "checks": [{"name": "digests", "detail": "endpoints load their own weights", "status": "skipped"}, {"name": "launch", "detail": "checked offline", "status": "waived"}, {"name": "compatibility", "detail": "checked offline", "status": "waived"}, {"name": "isolation", "detail": "rolled-mit-7f23eefc is proven", "status": "passed"}, {"name": "capacity", "detail": "checked offline", "status": "waived"}, {"name": "tools", "detail": "checked offline", "status": "waived"}, {"name": "reasoning", "detail": "checked offline", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 1}
3	rolled	2	rolled-isc	61550125bbcb	{"at": "2026-12-31T10:08:19.737864795Z", "key": "61550125bbcb", "pool": "rolled-isc", "actor": "tester", "model": "rolled", "checks": [{"name": "digests", "detail": "endpoints load their own weights", "status": "skipped"}, {"name": "launch", "detail": "checked offline", "status": "waived"}, {"name": "compatibility", "detail": "checked offline", "status": "waived"}, {"name": "isolation", "detail": "rolled-isc-d625d9d5 is proven", "status": "passed"}, {"name": "capacity", "detail": "checked offline", "status": "waived"}, {"name": "tools", "detail": "checked offline", "status": "waived"}, {"name": "reasoning", "detail": "checked offline", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 2}
4	rolled	3	rolled-zlib	9988a750623b	{"at": "2026-12-31T10:08:20.855254973Z", "key": "9988a750623b", "pool": "rolled-zlib", "actor": "tester", "model": "rolled", "checks": [{"name": "digests", "detail": "endpoints load their own weights", "status": "skipped"}, {"name": "launch", "detail": "checked offline", "status": "waived"}, {"name": "compatibility", "detail": "checked offline", "status": "waived"}, {"name": "isolation", "detail": "rolled-zlib-02a1de89 is proven", "status": "passed"}, {"name": "capacity", "detail": "checked offline", "status": "waived"}, {"name": "tools", "detail": "checked offline", "status": "waived"}, {"name": "reasoning", "detail": "checked offline", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 3}
5	launched	1	launched	5f2e5e9be97f	{"at": "2026-12-31T10:08:23.290481296Z", "key": "5f2e5e9be97f", "pool": "launched", "actor": "tester", "model": "launched", "checks": [{"name": "digests", "detail": "checked offline", "status": "waived"}, {"name": "launch", "detail": "checked offline", "status": "waived"}, {"name": "compatibility", "detail": "checked offline", "status": "waived"}, {"name": "isolation", "detail": "launched-i6av5jsk is proven", "status": "passed"}, {"name": "capacity", "detail": "checked offline", "status": "waived"}, {"name": "tools", "detail": "checked offline", "status": "waived"}, {"name": "reasoning", "detail": "checked offline", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 1}
\.


--
-- Data for Name: goose_db_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.goose_db_version (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-31 10:08:13.156486
2	1	t	2026-12-31 10:08:13.182154
3	2	t	2026-12-31 10:08:13.378717
4	3	t	2026-12-31 10:08:13.463184
5	4	t	2026-12-31 10:08:13.468783
6	5	t	2026-12-31 10:08:13.477726
7	6	t	2026-12-31 10:08:13.493694
8	7	t	2026-12-31 10:08:13.59358
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (id, lease_id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, amount, tokens, prompt_tokens, completion_tokens, estimated) FROM stdin;
01a2cb92-b6c0-7660-bcda-614dc2182e01	834cb095-f504-462a-aa96-78a378ea2b1b	crashed	key_2fkhtnhdowo77zfi	m	1	shared	f	1000000000	100000000	2000000000	50000	26	3	10	f
01a2cb92-b819-78de-b7f7-f3cc13f42926	834cb095-f504-462a-aa96-78a378ea2b1b	capped	key_ax7gj76453edq3ez	m	1	reserved	t	1000000000	100000000	2000000000	50000	26	3	10	f
01a2cb92-baa0-75e2-a5d8-2c02181aa7a7	834cb095-f504-462a-aa96-78a378ea2b1b	crashed	key_2fkhtnhdowo77zfi	m	1	batch	f	500000000	50000000	1000000000	29000	34	0	0	t
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.keys (id, tenant_id, hash, name, trust_group, models, scopes, budget, budget_reset, created_at, expires_at, revoked_at, made_by, disabled, updated_at, version) FROM stdin;
key_ylj62jdo4m2unkpz	_system	\\xb014eea81836b5fe58ce243f640f6bb203fd5857fb97b072dbebbb4c741cef6e	probe	tg_6g3euet7kiumcljp	{}	{}	0	never	2026-12-31 10:08:15.036932+00	2027-01-01 11:08:15.03688+00	\N	\N	f	\N	5
key_y5e6tneqx6damlkl	_system	\\x4af2e5e313e299de96133f2968095963f53224e0eb68778ff365492e984ab061	probe	tg_6l3yb7ghpdk2uiqa	{}	{}	0	never	2026-12-31 10:08:15.036932+00	2027-01-01 11:08:15.03688+00	\N	\N	f	\N	5
key_gveeo4l6q54ktip2	capped	\\xb4663a0b052b4160ba830025c41138f9034c4dce133e54f8d4e8c2025f3e8550	limited	tg_7t2ptwhqs5wb6nkc	{m}	{chat,models}	12500000000	weekly	2026-12-31 10:08:15.534163+00	2999-01-01 00:00:00+00	\N	\N	f	\N	10
key_rvwq4omvly4tvfhm	capped	\\x5281ff92dceba08027eae826c14722dc872eacade69e6f7b90fa47afc8622223	revoked	tg_iqgko5onokg22ja7	{}	{}	0	never	2026-12-31 10:08:15.804255+00	\N	2026-12-31 10:08:15.926825+00	\N	f	\N	13
key_dktfzxjqdxhasaxg	capped	\\x162c0faa533d8ea719e1d7af032b3271f3852a11ce1b20aaab5398044bb17788	maker	tg_cqyrf2qq3qufej5k	{}	{keys}	0	never	2026-12-31 10:08:16.058222+00	\N	\N	\N	f	\N	14
key_kldk6xc3djqpwajo	capped	\\xff012bef315239955a99784bc64c4f39c0eac7f541fe1f7e75d48b897f911eb7	made	tg_7n7byyn3ssyuciil	{}	{chat,completions,embeddings,rerank,models}	5000000000	daily	2026-12-31 10:08:16.096803+00	\N	\N	key_dktfzxjqdxhasaxg	t	2026-12-31 10:08:16.141311+00	16
key_q7uru2vg4znczy6i	capped	\\x053b836206bc1ef12e23c5525ce7f3be9b68d2b92c8372298a29ac630d87e7a7		tg_xjoj2w7ormmcwhag	{}	{}	0	never	2026-12-31 10:08:16.503631+00	\N	\N	\N	f	\N	20
key_ftkzdvouqoyt36bk	debtor	\\xbc8ebad1950da032263bb24369b5b7b25695621e88d264cc7d172c4e595053f6		tg_r3lgy2nj7d2ji3aq	{}	{}	300000	never	2026-12-31 10:08:17.446497+00	\N	\N	\N	f	\N	25
key_ch7rfxgaipmjw7xb	t-nsqrr6ty	\\xf190c04adae12567389e1d6aef07ce4546441a1d26a112a8d7c1339d93b86b56		tg_rbvpdczq7yu2eh66	{}	{}	0	never	2026-12-31 10:08:27.052458+00	\N	\N	\N	f	\N	59
key_2uo5or2fnosm4rs4	t-nsqrr6ty	\\x7670ce76eaff5c2bb28eb262912a3024a8704636139e3c716ce994cac8061788		tg_jezfphstobpzmy3k	{}	{}	0	never	2026-12-31 10:08:27.222906+00	\N	2026-12-31 10:08:27.448612+00	\N	f	\N	61
key_2fkhtnhdowo77zfi	crashed	\\x33ea7a1a13549216840f91f0e41c500b92c91ec0f4a907647cf7e29c38209874		tg_o4zehn32npefckiv	{}	{}	0	never	2026-12-31 10:08:30.3793+00	\N	\N	\N	f	\N	65
key_uoh47awwm4n2fh3a	_system	\\xf799a77474d99ab58881574a86a09193b7d9629f5e9b76ab37a2f91a49042dae	probe	tg_orfmbvwsmp5zwufw	{}	{}	0	never	2026-12-31 10:08:39.164059+00	2027-01-01 11:08:39.163912+00	\N	\N	f	\N	68
key_o34zsbkvziwrwo65	_system	\\xe820da7e3216c634999b538567d9c0556d306def327dd5991a3ccbd4bdba6eb4	probe	tg_f7q4f3esoqbilrtu	{}	{}	0	never	2026-12-31 10:08:39.164059+00	2027-01-01 11:08:39.163912+00	\N	\N	f	\N	68
key_ax7gj76453edq3ez	capped	\\x40195640bbc4a00b43561f0a2f3a4948399d4cb2208c2eec0222607b84f5d47f		tg_zutf6xpvv7mn6oyf	{}	{}	0	never	2026-12-31 10:08:39.919267+00	\N	\N	\N	f	\N	70
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (id, expires_at, sequence, fenced) FROM stdin;
cbc25c38-1233-4780-a952-4f2bdd87f438	2000-01-01 00:00:00+00	855	f
834cb095-f504-462a-aa96-78a378ea2b1b	2000-01-01 00:00:00+00	30	f
83d5ec04-679f-4ff9-99d6-7ebfa494eec8	2000-01-01 00:00:00+00	10	f
\.


--
-- Data for Name: loads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.loads (pool, prefill, replicas, at) FROM stdin;
rolled-mit	f	{"rolled-mit-7f23eefc": {"open": 0, "waiting": 0, "kv_usage": 0, "cache_tokens": 65536}}	2026-12-31 10:08:40.50821+00
rolled-isc	f	{"rolled-isc-d625d9d5": {"open": 0, "waiting": 0, "kv_usage": 0, "cache_tokens": 65536}}	2026-12-31 10:08:40.508962+00
m	f	{"m-051ed45c": {"open": 2, "waiting": 0, "kv_usage": 0, "cache_tokens": 65536}}	2026-12-31 10:08:40.511583+00
launched	f	{}	2026-12-31 10:08:40.505895+00
rolled-zlib	f	{"rolled-zlib-02a1de89": {"open": 0, "waiting": 0, "kv_usage": 0, "cache_tokens": 65536}}	2026-12-31 10:08:40.510385+00
\.


--
-- Data for Name: model_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_revisions (model, number, manifest, files, commit, license, config, context_length, vocab_size, tokenizer, profiles, created_at) FROM stdin;
m	1	{"path": "/nonexistent/004", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	a8b9c9a43ea6e4d4a443ff3b			\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-31 10:08:14.963724+00
rolled	1	{"path": "/nonexistent/006", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	a8b9c9a43ea6e4d4a443ff3b		mit	\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-31 10:08:18.282684+00
rolled	2	{"path": "/nonexistent/006", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	a8b9c9a43ea6e4d4a443ff3b		isc	\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-31 10:08:19.384149+00
rolled	3	{"path": "/nonexistent/006", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	a8b9c9a43ea6e4d4a443ff3b		zlib	\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-31 10:08:20.473995+00
launched	1	{"path": "/nonexistent/007", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "model.safetensors", "size": 10, "digest": "sha256:411a485216e432ece6b9af94fa32154cf79a2a56d4f81266baa50063f45092bd"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	05d44c3390015b0925d0b1e6			\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-31 10:08:23.101373+00
\.


--
-- Data for Name: models; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.models (name, state, spec, revision, latest, previous, share, deprecation, disabled, created_at) FROM stdin;
m	live	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/004"}, "capabilities": ["tools", "reasoning"], "contextLength": 32768, "maxOutputTokens": 32768}	1	1	0	0	\N	f	2026-12-31 10:08:14.963724+00
launched	retired	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/007"}, "capabilities": ["tools", "reasoning"]}	1	1	0	0	\N	f	2026-12-31 10:08:23.101373+00
rolled	deprecated	{"task": "generate", "price": {"input": "1", "output": "5", "cachedInput": "0.1"}, "source": {"path": "/nonexistent/006"}, "aliases": ["rolled-latest"], "license": "zlib", "tierPrices": {"reserved": {"input": "3", "output": "6", "cachedInput": "0.3"}}, "capabilities": ["tools", "reasoning", "vision"], "contextLength": 4096, "maxOutputTokens": 512, "priceEffectiveAt": "2999-01-01"}	2	3	1	10	{"since": "2026-12-31T10:08:22Z", "sunset": "2999-01-01T00:00:00Z", "successor": "m"}	t	2026-12-31 10:08:18.282684+00
\.


--
-- Data for Name: notices; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notices (webhook_id, tenant_id, condition) FROM stdin;
wh_ob6fvrbmcpjv5v4s	debtor	balance
wh_ob6fvrbmcpjv5v4s	debtor	arrears
wh_ob6fvrbmcpjv5v4s	debtor	budget key_ftkzdvouqoyt36bk 300000 50
wh_ob6fvrbmcpjv5v4s	debtor	budget key_ftkzdvouqoyt36bk 300000 80
wh_ob6fvrbmcpjv5v4s	debtor	budget key_ftkzdvouqoyt36bk 300000 99
wh_ueasffghoabs3cye	debtor	arrears
\.


--
-- Data for Name: pool_writer; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pool_writer (only_row, holder, expires_at) FROM stdin;
t	control	2000-01-01 00:00:00+00
\.


--
-- Data for Name: pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pools (name, model, revision, spec, replicas, message, limits, scaling, prefill) FROM stdin;
rolled-zlib	rolled	3	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-zlib.invalid"], "replicaHourlyCost": "2.5"}	[{"id": "rolled-zlib-02a1de89", "state": "ready", "address": "http://rolled-zlib.invalid", "message": "", "isolation": "proven", "context_length": 32768}]		{}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0}	{}
m	m	1	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "lora": {"maxRank": 8, "maxActive": 4}, "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "m", "endpoints": ["http://m.invalid"], "objectives": {"firstTokenMs": 1}, "replicaHourlyCost": "2.5"}	[{"id": "m-051ed45c", "state": "ready", "address": "http://m.invalid", "message": "", "adapters": ["saltgate-lora-dshydfxro3lcxhlc-c81883ed9e3def77e8ab049e"], "isolation": "proven", "context_length": 32768}]		{}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0}	{}
rolled-mit	rolled	1	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-mit.invalid"], "replicaHourlyCost": "2.5"}	[{"id": "rolled-mit-7f23eefc", "state": "ready", "address": "http://rolled-mit.invalid", "message": "", "isolation": "proven", "context_length": 32768}]		{}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0}	{}
rolled-isc	rolled	2	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "rolled", "endpoints": ["http://rolled-isc.invalid"], "replicaHourlyCost": "2.5"}	[{"id": "rolled-isc-d625d9d5", "state": "ready", "address": "http://rolled-isc.invalid", "message": "", "isolation": "proven", "context_length": 32768}]		{}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0}	{}
launched	launched	1	{"gate": {"perTokenMs": 10000, "firstTokenMs": 60000}, "tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "maxNumSeqs": 1, "servedModelName": "launched", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "scaling": {"scaleDownStabilizationSeconds": 300}, "modelRef": "launched", "replicas": {"max": 2, "min": 1}}	[]		{"sequences": 1, "watermark": 0.8, "tokens_per_second": 6505.28, "decode_tokens_per_second": 1986.8, "prefill_tokens_per_second": 7275.57}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0.4}	{}
\.


--
-- Data for Name: prices; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.prices (id, model, adapter, effective_at, prices, actor, created_at) FROM stdin;
1	m		0001-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}	tester	2026-12-31 10:08:14.963724+00
2	m	dshydfxro3lcxhlc	0001-01-01 00:00:00+00	{"shared": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "reserved": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}, "dedicated": {"price_input": "2.00", "price_output": "4.00", "price_cached_input": "0.20"}}	tester	2026-12-31 10:08:17.011412+00
3	rolled		0001-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}	tester	2026-12-31 10:08:18.282684+00
4	rolled		2999-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "3.00", "price_cached_input": "0.10"}}	tester	2026-12-31 10:08:21.899051+00
5	launched		0001-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}	tester	2026-12-31 10:08:23.101373+00
6	rolled		2999-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "3.00", "price_output": "6.00", "price_cached_input": "0.30"}, "dedicated": {"price_input": "1.00", "price_output": "5.00", "price_cached_input": "0.10"}}	tester	2026-12-31 10:08:23.839628+00
\.


--
-- Data for Name: probes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.probes (replica, at, verdict, evidence) FROM stdin;
m-051ed45c	2026-12-31 10:08:15.163933+00	proven	{"at": "2026-12-31T10:08:15.163933882Z", "model": "m", "salts": {"groups": 2, "distinct": 2}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "m-051ed45c", "verdict": "proven"}
m-051ed45c	2026-12-31 10:08:16.812503+00	proven	{"at": "2026-12-31T10:08:16.812503263Z", "model": "m", "salts": {"groups": 7, "distinct": 7}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "adapter": "saltgate-lora-dshydfxro3lcxhlc-c81883ed9e3def77e8ab049e", "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "adapter": "saltgate-lora-dshydfxro3lcxhlc-c81883ed9e3def77e8ab049e", "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "m-051ed45c", "verdict": "proven"}
rolled-mit-7f23eefc	2026-12-31 10:08:18.393745+00	proven	{"at": "2026-12-31T10:08:18.393745432Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-mit-7f23eefc", "verdict": "proven"}
rolled-mit-7f23eefc	2026-12-31 10:08:18.64655+00	proven	{"at": "2026-12-31T10:08:18.64655084Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-mit-7f23eefc", "verdict": "proven"}
rolled-isc-d625d9d5	2026-12-31 10:08:19.475028+00	proven	{"at": "2026-12-31T10:08:19.475028745Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-isc-d625d9d5", "verdict": "proven"}
rolled-isc-d625d9d5	2026-12-31 10:08:19.775824+00	proven	{"at": "2026-12-31T10:08:19.775824771Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-isc-d625d9d5", "verdict": "proven"}
rolled-zlib-02a1de89	2026-12-31 10:08:20.609186+00	proven	{"at": "2026-12-31T10:08:20.609186895Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-zlib-02a1de89", "verdict": "proven"}
rolled-zlib-02a1de89	2026-12-31 10:08:20.899574+00	proven	{"at": "2026-12-31T10:08:20.89957477Z", "model": "rolled", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-zlib-02a1de89", "verdict": "proven"}
launched-i6av5jsk	2026-12-31 10:08:23.383562+00	proven	{"at": "2026-12-31T10:08:23.383562347Z", "model": "launched", "salts": {"groups": 8, "distinct": 8}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "launched-i6av5jsk", "verdict": "proven"}
rolled-mit-7f23eefc	2026-12-31 10:08:39.164009+00	proven	{"at": "2026-12-31T10:08:39.164009091Z", "model": "rolled", "salts": {"groups": 13, "distinct": 13}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-mit-7f23eefc", "verdict": "proven"}
rolled-isc-d625d9d5	2026-12-31 10:08:39.16399+00	proven	{"at": "2026-12-31T10:08:39.163990373Z", "model": "rolled", "salts": {"groups": 13, "distinct": 13}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-isc-d625d9d5", "verdict": "proven"}
rolled-zlib-02a1de89	2026-12-31 10:08:39.163893+00	proven	{"at": "2026-12-31T10:08:39.163893469Z", "model": "rolled", "salts": {"groups": 13, "distinct": 13}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "rolled-zlib-02a1de89", "verdict": "proven"}
m-051ed45c	2026-12-31 10:08:39.163969+00	proven	{"at": "2026-12-31T10:08:39.163969212Z", "model": "m", "salts": {"groups": 13, "distinct": 13}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "adapter": "saltgate-lora-dshydfxro3lcxhlc-c81883ed9e3def77e8ab049e", "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "adapter": "saltgate-lora-dshydfxro3lcxhlc-c81883ed9e3def77e8ab049e", "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "m-051ed45c", "verdict": "proven"}
\.


--
-- Data for Name: schema_floor; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_floor (only_row, migrations) FROM stdin;
t	1
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, token_hash, name, role, tenant_id, source, user_name, created_at, expires_at) FROM stdin;
ses_wn42uy4bealjre6v	\\x76219d048ac86a72aacd813005ccd1225695beab495790319df64bbacb41d959	auditor	operator	\N	token	auditor	2026-12-31 10:08:26.23757+00	2999-01-01 00:00:00+00
ses_abqceqjnqxgprvda	\\x91c713bdc35fa11082fd69ae6c02fc2f6f3d05b227de95ab197d9d5db3dd7179	finance	owner	capped	token	finance	2026-12-31 10:08:26.338256+00	2999-01-01 00:00:00+00
\.


--
-- Data for Name: spend_daily; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spend_daily (tenant_id, key_id, day, spent) FROM stdin;
_system	key_ylj62jdo4m2unkpz	2026-12-31	0
crashed		2026-11-29	23000
crashed	key_2fkhtnhdowo77zfi	2026-11-29	23000
capped		2026-12-31	49000
capped	key_q7uru2vg4znczy6i	2026-12-31	49000
debtor		2026-12-31	300000
debtor	key_ftkzdvouqoyt36bk	2026-12-31	300000
_system	key_o34zsbkvziwrwo65	2026-12-31	0
_system		2026-12-31	0
_system	key_uoh47awwm4n2fh3a	2026-12-31	0
crashed		2026-12-31	39500
crashed	key_2fkhtnhdowo77zfi	2026-12-31	39500
t-nsqrr6ty		2026-12-31	42500
t-nsqrr6ty	key_ch7rfxgaipmjw7xb	2026-12-31	42500
_system	key_y5e6tneqx6damlkl	2026-12-31	0
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (id, tier, rpm, tpm, max_streams, max_n, max_context, monthly_budget, weight, postpaid, padding, batch, prefer_429, suspended, created_at, version) FROM stdin;
_system	dedicated	0	0	0	0	0	0	1	t	off	f	f	f	2026-12-31 10:08:13.378717+00	1
capped	reserved	600	900000	7	3	8192	250000000000	4	t	size	t	t	f	2026-12-31 10:08:15.460766+00	9
suspended	shared	0	0	0	2	0	0	1	f	off	f	f	t	2026-12-31 10:08:16.214498+00	19
debtor	shared	0	0	0	0	0	0	1	f	off	f	f	f	2026-12-31 10:08:17.413267+00	24
t-nsqrr6ty	shared	600	0	0	0	0	0	1	f	off	t	f	f	2026-12-31 10:08:26.586396+00	57
crashed	shared	0	0	0	0	0	0	1	f	off	t	f	f	2026-12-31 10:08:30.012755+00	64
\.


--
-- Data for Name: tokenizers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokenizers (digest, tokenizer, config, chat_template) FROM stdin;
4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	\\x7b227072655f746f6b656e697a6572223a207b2274797065223a2022427974654c6576656c222c20226164645f7072656669785f7370616365223a2066616c73652c20227573655f7265676578223a20747275657d2c0a090909226d6f64656c223a207b2274797065223a2022425045222c20226d6572676573223a205b5d2c2022766f636162223a207b2221223a33332c225c22223a33342c2223223a33352c2224223a33362c2225223a33372c225c7530303236223a33382c2227223a33392c2228223a34302c2229223a34312c222a223a34322c222b223a34332c222c223a34342c222d223a34352c222e223a34362c222f223a34372c2230223a34382c2231223a34392c2232223a35302c2233223a35312c2234223a35322c2235223a35332c2236223a35342c2237223a35352c2238223a35362c2239223a35372c223a223a35382c223b223a35392c225c7530303363223a36302c223d223a36312c225c7530303365223a36322c223f223a36332c2240223a36342c2241223a36352c2242223a36362c2243223a36372c2244223a36382c2245223a36392c2246223a37302c2247223a37312c2248223a37322c2249223a37332c224a223a37342c224b223a37352c224c223a37362c224d223a37372c224e223a37382c224f223a37392c2250223a38302c2251223a38312c2252223a38322c2253223a38332c2254223a38342c2255223a38352c2256223a38362c2257223a38372c2258223a38382c2259223a38392c225a223a39302c225b223a39312c225c5c223a39322c225d223a39332c225e223a39342c225f223a39352c2260223a39362c2261223a39372c2262223a39382c2263223a39392c2264223a3130302c2265223a3130312c2266223a3130322c2267223a3130332c2268223a3130342c2269223a3130352c226a223a3130362c226b223a3130372c226c223a3130382c226d223a3130392c226e223a3131302c226f223a3131312c2270223a3131322c2271223a3131332c2272223a3131342c2273223a3131352c2274223a3131362c2275223a3131372c2276223a3131382c2277223a3131392c2278223a3132302c2279223a3132312c227a223a3132322c227b223a3132332c227c223a3132342c227d223a3132352c227e223a3132362c22c2a1223a3136312c22c2a2223a3136322c22c2a3223a3136332c22c2a4223a3136342c22c2a5223a3136352c22c2a6223a3136362c22c2a7223a3136372c22c2a8223a3136382c22c2a9223a3136392c22c2aa223a3137302c22c2ab223a3137312c22c2ac223a3137322c22c2ae223a3137342c22c2af223a3137352c22c2b0223a3137362c22c2b1223a3137372c22c2b2223a3137382c22c2b3223a3137392c22c2b4223a3138302c22c2b5223a3138312c22c2b6223a3138322c22c2b7223a3138332c22c2b8223a3138342c22c2b9223a3138352c22c2ba223a3138362c22c2bb223a3138372c22c2bc223a3138382c22c2bd223a3138392c22c2be223a3139302c22c2bf223a3139312c22c380223a3139322c22c381223a3139332c22c382223a3139342c22c383223a3139352c22c384223a3139362c22c385223a3139372c22c386223a3139382c22c387223a3139392c22c388223a3230302c22c389223a3230312c22c38a223a3230322c22c38b223a3230332c22c38c223a3230342c22c38d223a3230352c22c38e223a3230362c22c38f223a3230372c22c390223a3230382c22c391223a3230392c22c392223a3231302c22c393223a3231312c22c394223a3231322c22c395223a3231332c22c396223a3231342c22c397223a3231352c22c398223a3231362c22c399223a3231372c22c39a223a3231382c22c39b223a3231392c22c39c223a3232302c22c39d223a3232312c22c39e223a3232322c22c39f223a3232332c22c3a0223a3232342c22c3a1223a3232352c22c3a2223a3232362c22c3a3223a3232372c22c3a4223a3232382c22c3a5223a3232392c22c3a6223a3233302c22c3a7223a3233312c22c3a8223a3233322c22c3a9223a3233332c22c3aa223a3233342c22c3ab223a3233352c22c3ac223a3233362c22c3ad223a3233372c22c3ae223a3233382c22c3af223a3233392c22c3b0223a3234302c22c3b1223a3234312c22c3b2223a3234322c22c3b3223a3234332c22c3b4223a3234342c22c3b5223a3234352c22c3b6223a3234362c22c3b7223a3234372c22c3b8223a3234382c22c3b9223a3234392c22c3ba223a3235302c22c3bb223a3235312c22c3bc223a3235322c22c3bd223a3235332c22c3be223a3235342c22c3bf223a3235352c22c480223a302c22c481223a312c22c482223a322c22c483223a332c22c484223a342c22c485223a352c22c486223a362c22c487223a372c22c488223a382c22c489223a392c22c48a223a31302c22c48b223a31312c22c48c223a31322c22c48d223a31332c22c48e223a31342c22c48f223a31352c22c490223a31362c22c491223a31372c22c492223a31382c22c493223a31392c22c494223a32302c22c495223a32312c22c496223a32322c22c497223a32332c22c498223a32342c22c499223a32352c22c49a223a32362c22c49b223a32372c22c49c223a32382c22c49d223a32392c22c49e223a33302c22c49f223a33312c22c4a0223a33322c22c4a1223a3132372c22c4a2223a3132382c22c4a3223a3132392c22c4a4223a3133302c22c4a5223a3133312c22c4a6223a3133322c22c4a7223a3133332c22c4a8223a3133342c22c4a9223a3133352c22c4aa223a3133362c22c4ab223a3133372c22c4ac223a3133382c22c4ad223a3133392c22c4ae223a3134302c22c4af223a3134312c22c4b0223a3134322c22c4b1223a3134332c22c4b2223a3134342c22c4b3223a3134352c22c4b4223a3134362c22c4b5223a3134372c22c4b6223a3134382c22c4b7223a3134392c22c4b8223a3135302c22c4b9223a3135312c22c4ba223a3135322c22c4bb223a3135332c22c4bc223a3135342c22c4bd223a3135352c22c4be223a3135362c22c4bf223a3135372c22c580223a3135382c22c581223a3135392c22c582223a3136302c22c583223a3137337d7d7d	\\x7b22636861745f74656d706c617465223a20227b2520696620746f6f6c7320257d7b7b20746f6f6c73207c20746f6a736f6e207d7d7b2520656e64696620257d7b2520666f72206d20696e206d6573736167657320257d7b7b206d2e636f6e74656e74207d7d7b2520656e64666f7220257d227d	\\x7b2520696620746f6f6c7320257d7b7b20746f6f6c73207c20746f6a736f6e207d7d7b2520656e64696620257d7b2520666f72206d20696e206d6573736167657320257d7b7b206d2e636f6e74656e74207d7d7b2520656e64666f7220257d
\.


--
-- Data for Name: trust_groups; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.trust_groups (id, tenant_id, name, generation, rotated_at, version) FROM stdin;
tg_6g3euet7kiumcljp	_system	\N	1	\N	5
tg_6l3yb7ghpdk2uiqa	_system	\N	1	\N	5
tg_7t2ptwhqs5wb6nkc	capped	team	2	2026-12-31 10:08:15.687866+00	11
tg_iqgko5onokg22ja7	capped	\N	1	\N	12
tg_cqyrf2qq3qufej5k	capped	\N	1	\N	14
tg_7n7byyn3ssyuciil	capped	\N	1	\N	15
tg_xjoj2w7ormmcwhag	capped	\N	1	\N	20
tg_r3lgy2nj7d2ji3aq	debtor	\N	1	\N	25
tg_rbvpdczq7yu2eh66	t-nsqrr6ty	\N	1	\N	59
tg_jezfphstobpzmy3k	t-nsqrr6ty	\N	1	\N	60
tg_o4zehn32npefckiv	crashed	\N	1	\N	65
tg_orfmbvwsmp5zwufw	_system	\N	1	\N	68
tg_f7q4f3esoqbilrtu	_system	\N	1	\N	68
tg_zutf6xpvv7mn6oyf	capped	\N	1	\N	70
\.


--
-- Data for Name: usage_2026_11; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_2026_11 (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late) FROM stdin;
01a226c7-1f83-788e-abdf-7a2d116fdf58	crashed	key_2fkhtnhdowo77zfi	m	1	shared	f	1000000000	100000000	2000000000	3	\N	10	0	0	f	interrupted	23000	0	f	0	0	f
\.


--
-- Data for Name: usage_2026_12; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_2026_12 (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late) FROM stdin;
01a2cb92-56e7-735d-899b-93f5755ae091	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	24	23	f
01a2cb92-570f-758c-b5e1-5ae610adc4e5	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	18	17	f
01a2cb92-5726-7765-ade2-b17ec4516eb5	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	13	12	f
01a2cb92-5739-7613-aec9-fc05917a6d25	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	0	\N	0	0	0	f	rejected	0	0	f	0	4	f
01a2cb92-5742-7b88-83fb-8218370a802c	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-574a-7c0f-a69d-c7554d2b720f	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-5759-7659-9847-2efb3595224b	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-5763-70b5-a1fc-c71fc23fe1ad	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-576e-7eb2-9903-7c636c1343fe	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-5776-718c-9856-5d4e5abcb314	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-577d-7b44-8438-a30635d85a7e	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-5783-7d66-8cba-d8891ee0b805	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-5db0-7020-a71a-12e48d310b10	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	35	34	f
01a2cb92-5dfe-7757-bc12-3954743b94c5	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	16	16	f
01a2cb92-5e17-7712-ba9f-ede3cb48255e	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-5e27-74b8-b635-5117ad09ee00	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	19	18	f
01a2cb92-5e42-7da2-8e6f-6a803db5a665	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-5e52-7a47-a833-4d3a4545e3d5	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	9	8	f
01a2cb92-5e62-785d-8e7d-789727c00111	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-5e71-7270-b57a-2852cde90d7d	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-5e7b-771e-bc48-cc3b0d61ec10	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-5e98-7499-b684-f070e93f6b1d	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	22	21	f
01a2cb92-5ebd-7353-8090-915bae05e225	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-5ec6-77a3-98d2-0dbf3fe54ad1	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-5ed2-791c-857f-4403c6eb5328	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-5eda-76e5-9432-ef9f3907f608	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	9	8	f
01a2cb92-5eea-73de-a73c-7862865b96cc	_system	key_y5e6tneqx6damlkl	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-5ef4-760b-82a4-d87e4628cdad	_system	key_ylj62jdo4m2unkpz	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-5f15-702b-bfe7-e2e559dadc4d	capped	key_q7uru2vg4znczy6i	tone	1	reserved	t	2000000000	200000000	4000000000	3	0	7	0	7	f	completed	34000	0	f	16	15	t
01a2cb92-5f2b-79f4-aca2-cb893a1d61b3	capped	key_q7uru2vg4znczy6i	m	1	reserved	t	1000000000	100000000	2000000000	40	32	9	1	9	f	completed	29200	0	t	13	15	t
01a2cb92-5f41-717e-addb-f754984c1a80	capped	key_q7uru2vg4znczy6i	m	1	reserved	t	1000000000	100000000	2000000000	3	\N	3	0	3	f	failed	6000	3000	t	6	6	t
01a2cb92-5f4f-7ddc-a6b8-cbea9cca7ed5	capped	key_q7uru2vg4znczy6i	m	1	reserved	t	1000000000	100000000	2000000000	3	\N	3	0	3	t	completed	9000	0	t	9	10	t
01a2cb92-5f5f-75f9-bdb0-b3263abb292c	capped	key_q7uru2vg4znczy6i	m	1	reserved	t	1000000000	100000000	2000000000	0	\N	0	0	0	f	rejected	0	0	t	0	5	f
01a2cb92-608b-71b2-aadb-b76c80db37ec	debtor	key_ftkzdvouqoyt36bk	m	1	shared	f	1000000000	100000000	2000000000	52	0	24	0	24	f	completed	100000	0	f	12	16	t
01a2cb92-6123-7a36-81f8-646b82e342f4	debtor	key_ftkzdvouqoyt36bk	m	1	shared	f	1000000000	100000000	2000000000	52	0	24	0	24	f	completed	100000	0	f	10	15	t
01a2cb92-6248-778e-a95c-54b4c0e4abbf	debtor	key_ftkzdvouqoyt36bk	m	1	shared	f	1000000000	100000000	2000000000	52	0	24	0	24	f	completed	100000	0	f	11	10	t
01a2cb92-6417-7d98-b712-635e383be771	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	10	9	f
01a2cb92-6435-7c7d-8999-3325a4db14d1	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	14	13	f
01a2cb92-644a-7dd8-b569-94746b80ca2a	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-6454-72f7-9a86-fef308164303	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-645f-752e-98a0-6c27e03c5f65	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-6467-7aba-b94e-7e38a8298423	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-6478-726b-9f5d-a2bb40e976ed	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-6483-75cd-a475-742f6f39591d	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-652e-7949-9c48-99cc57b0ede6	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	11	10	f
01a2cb92-6542-72ca-ab81-96011403f1f9	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-654a-797e-875e-b25767103231	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-6941-71da-b68c-db216e976702	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	11	10	f
01a2cb92-6952-7eb2-a846-24baf44f11a3	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	7	7	f
01a2cb92-6960-7901-b03f-65a7b65e1c4b	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-696e-7e8f-b61c-ae85cd7e3af7	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	4	4	f
01a2cb92-6978-7a0f-bdd8-1e20d6e7afee	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-6985-76b1-8957-6a3a177cf2a7	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-698f-77f4-9c18-981dd0e78abe	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-699d-731f-9c4a-dc7b73321a2c	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-772e-7ebe-b325-9de4fc45b349	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	24	23	f
01a2cb92-93e2-732f-b937-92e851b66de8	crashed	key_2fkhtnhdowo77zfi	m	1	shared	f	1000000000	100000000	2000000000	3	\N	10	0	0	f	interrupted	23000	0	f	0	0	f
01a2cb92-b62d-7424-b592-a5e9d8dfa01a	_system	key_o34zsbkvziwrwo65	rolled	2		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	49	48	f
01a2cb92-b631-770f-8842-017c801ed4a3	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	45	44	f
01a2cb92-b62f-7698-b7a4-b05172d63241	_system	key_o34zsbkvziwrwo65	rolled	3		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	59	58	f
01a2cb92-b679-7285-8873-53edd82f7be0	_system	key_uoh47awwm4n2fh3a	rolled	2		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	33	32	f
01a2cb92-b679-71b3-a37c-36ef5da23df9	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	65	64	f
01a2cb92-b678-7f10-a457-b748f6f63665	_system	key_o34zsbkvziwrwo65	rolled	3		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	65	64	f
01a2cb92-b6f4-7839-a595-2e562ab87cee	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-b6ff-7d29-9521-8e4bb840c16a	_system	key_uoh47awwm4n2fh3a	rolled	3		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	31	30	f
01a2cb92-b71b-773b-bb4c-ee9b1d9fc50b	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	25	24	f
01a2cb92-b752-72af-9622-731d472d7f35	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	14	23	f
01a2cb92-b781-7338-9a65-fd01abb3761a	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	19	20	f
01a2cb92-b799-7da2-b6aa-052f59fd6a99	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	20	19	f
01a2cb92-b7b9-7e44-8e71-902dda5c2462	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	19	18	f
01a2cb92-b7d8-7023-9d51-4dd7940e2e24	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	12	16	f
01a2cb92-b7f0-7b8b-bec5-5a1b1d8a2333	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-64e6-799f-9636-4b50067d1b1f	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-64f2-7884-aa94-77ed71456588	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-64f8-7b0e-9331-0fe20da1b8a3	_system	key_y5e6tneqx6damlkl	rolled	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-6509-775d-ae73-b23f622282af	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-6519-75e1-ad4d-148bba2f9218	_system	key_ylj62jdo4m2unkpz	rolled	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	13	12	f
01a2cb92-6835-789e-9aaf-f1d64cb2fd41	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	19	18	f
01a2cb92-6850-7298-8052-fe1a12a92372	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	17	16	f
01a2cb92-6864-7d9c-83c6-145ea2c0dc31	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-6877-779e-a1cb-3849e2d1ac45	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-688a-7ba8-8e18-3d475bf0b95f	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-6892-7427-a4f6-80b82cbe298c	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-689a-79f9-9463-f10de3fd7978	_system	key_y5e6tneqx6damlkl	rolled	2		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	7	7	f
01a2cb92-68a9-79c5-8c29-14a96eab6dfa	_system	key_ylj62jdo4m2unkpz	rolled	2		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	6	6	f
01a2cb92-6c9e-7329-a053-ed4f82b45819	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	20	19	f
01a2cb92-6cb6-77fc-9a6d-f889eea12725	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	11	10	f
01a2cb92-6ccd-7549-9d16-beffe44a2154	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	10	9	f
01a2cb92-6cdf-7581-bda4-e8622ff0130d	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	26	25	f
01a2cb92-6d02-7d5e-8c07-773bf1c032d6	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-6d15-7a0f-addc-7bf89441326b	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-6d1f-7d87-ac27-95e7dd558b9d	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-6d2e-7836-adff-32f7494fd0ef	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-6dae-7762-8382-19534dfca833	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	6	5	f
01a2cb92-6db9-7e4d-b1d4-edb0fe09df64	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-6dc4-7229-baf3-d0c297e2c2cf	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-6dce-7bee-b3ad-216025909cb9	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	9	8	f
01a2cb92-6dde-7a1c-b2c9-a4243fdafcc6	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-6de6-7007-b76e-de85c2fb02c6	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-6ded-7b0b-92d0-265dceabcd22	_system	key_y5e6tneqx6damlkl	rolled	3		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-6e06-791a-9b8a-4c84ef74f90a	_system	key_ylj62jdo4m2unkpz	rolled	3		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-7720-787b-9c1f-d52a51eb1642	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	7	6	f
01a2cb92-774c-781a-a0d9-1f50ad7d6895	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	0	\N	0	0	0	f	rejected	0	0	f	0	25	f
01a2cb92-7771-789d-b0a9-989a6d11502b	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	16	15	f
01a2cb92-7788-75d0-90d4-3a1ff92f9a0f	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	9	8	f
01a2cb92-7794-78bf-9e7b-ca16d696206d	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-779e-7ed6-aac4-3c9aab2ab333	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	11	10	f
01a2cb92-77ae-7247-b5a0-acae9e6855f1	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-77b7-71da-b23b-fc1aa0b2b4da	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	5	4	f
01a2cb92-77c1-7794-aed4-fff32797b9bf	_system	key_y5e6tneqx6damlkl	launched	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	4	3	f
01a2cb92-77c6-7475-83bf-43807a5c1afc	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	3	2	f
01a2cb92-79af-7261-9b74-c7c9ea2b2487	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	127	0	2	0	2	f	completed	0	0	t	4	3	f
01a2cb92-79bf-719d-a42a-0c0d816e85ab	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	127	0	32	0	32	f	completed	0	0	t	17	18	f
01a2cb92-79de-7928-8abc-5cd4ad204a88	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	127	0	1	0	1	f	completed	0	0	t	10	10	f
01a2cb92-79f0-7697-9c04-de15782a67a0	_system	key_ylj62jdo4m2unkpz	launched	1		t	0	0	0	1	0	32	0	32	f	completed	0	0	t	7	10	f
01a2cb92-8a17-7e67-8cf9-e76f7ccb0531	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	m	1	batch	f	500000000	50000000	1000000000	3	0	7	0	7	f	completed	8500	0	f	41	40	f
01a2cb92-8e02-75b3-8a3c-047fe4f9cf63	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	m	1	batch	f	500000000	50000000	1000000000	0	\N	0	0	0	f	rejected	0	0	f	0	24	f
01a2cb92-9070-7304-8a6b-8f28744d0c56	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	m	1	shared	f	1000000000	100000000	2000000000	3	0	7	0	7	f	completed	17000	0	f	30	30	t
01a2cb92-b54b-7566-a3cb-79bdc0a162e1	_system	key_uoh47awwm4n2fh3a	rolled	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	11	10	f
01a2cb92-b55a-7e9f-a298-384f8eb9f21b	_system	key_uoh47awwm4n2fh3a	rolled	2		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	16	15	f
01a2cb92-b55e-7c07-b4f7-fb8a1e8834fe	_system	key_uoh47awwm4n2fh3a	rolled	3		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	53	52	f
01a2cb92-b564-7b15-9851-ed91ebb18394	_system	key_o34zsbkvziwrwo65	rolled	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	50	49	f
01a2cb92-b55b-72e8-9dce-5b97f73c21ab	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	16	59	f
01a2cb92-b578-7efd-ab77-46ca0d384e5c	_system	key_o34zsbkvziwrwo65	rolled	2		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	32	31	f
01a2cb92-b59f-719a-a49b-80ab86ed4666	_system	key_o34zsbkvziwrwo65	rolled	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	17	16	f
01a2cb92-b59e-7946-8d05-ddbb44e147c8	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	17	16	f
01a2cb92-b59b-73e2-993a-673bb5f863f1	_system	key_o34zsbkvziwrwo65	rolled	3		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	21	20	f
01a2cb92-b5a3-7016-b291-fbf2a0ef8397	_system	key_o34zsbkvziwrwo65	rolled	2		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	29	28	f
01a2cb92-b5c5-7761-8bcf-8f38fd6636c8	_system	key_uoh47awwm4n2fh3a	rolled	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	8	7	f
01a2cb92-b5c2-7eca-803b-827c3701bd3f	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	10	9	f
01a2cb92-b5c3-7228-a337-21e6c4c819b2	_system	key_o34zsbkvziwrwo65	rolled	3		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	30	29	f
01a2cb92-b5d1-7146-9452-1f9fcc2dbee8	_system	key_uoh47awwm4n2fh3a	rolled	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	16	15	f
01a2cb92-b5d1-732b-bb97-7458a8a5851b	_system	key_uoh47awwm4n2fh3a	rolled	2		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	16	15	f
01a2cb92-b5d7-78b1-9c2f-fd08348a68ad	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-b5ec-70ec-ba1d-840f7820960e	_system	key_o34zsbkvziwrwo65	rolled	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	22	21	f
01a2cb92-b5ec-7218-96d6-7d0e0805642a	_system	key_uoh47awwm4n2fh3a	rolled	3		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	23	22	f
01a2cb92-b5f7-7cbf-8648-c2ce0ff2c700	_system	key_uoh47awwm4n2fh3a	rolled	2		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-b5f7-7b4d-a00a-20b650ea80c7	_system	key_uoh47awwm4n2fh3a	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	12	11	f
01a2cb92-b60e-7e2f-94e9-b2a1d5f43e17	_system	key_o34zsbkvziwrwo65	rolled	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	17	16	f
01a2cb92-b619-7eb0-a667-5a4f167d025c	_system	key_o34zsbkvziwrwo65	rolled	2		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	9	8	f
01a2cb92-b61a-789e-9271-2269a1d0c4e7	_system	key_o34zsbkvziwrwo65	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	14	13	f
01a2cb92-b619-7d05-a9ef-aa8f9de52deb	_system	key_uoh47awwm4n2fh3a	rolled	3		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	15	14	f
01a2cb92-b62a-79a4-a191-eb15ca7d5b9f	_system	key_uoh47awwm4n2fh3a	rolled	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	15	15	f
01a2cb92-ba8e-76f4-a8e7-b52ee4bb8bad	crashed	key_2fkhtnhdowo77zfi	m	1	batch	f	500000000	50000000	1000000000	3	0	7	0	7	f	completed	8500	0	f	16	15	f
01a2cb92-bc4d-79f5-9079-6d3f296e8aad	t-nsqrr6ty	key_ch7rfxgaipmjw7xb	m	1	shared	f	1000000000	100000000	2000000000	3	0	7	0	7	f	completed	17000	0	f	30	29	t
\.


--
-- Data for Name: usage_2027_01; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_2027_01 (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late) FROM stdin;
\.


--
-- Data for Name: usage_2027_02; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_2027_02 (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late) FROM stdin;
\.


--
-- Data for Name: usage_corrections; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_corrections (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late, number) FROM stdin;
01a2cb92-93e2-732f-b937-92e851b66de8	crashed	key_2fkhtnhdowo77zfi	m	1	shared	f	1000000000	100000000	2000000000	3	0	14	0	14	f	completed	31000	0	t	25	2420	t	1
\.


--
-- Data for Name: usage_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_hourly (tenant_id, hour, key_id, model, postpaid, requests, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, cost, waived, refunded, failed, rejected, answered, late, first_token_ms) FROM stdin;
_system	2026-12-31 10:00:00+00	key_y5e6tneqx6damlkl	m	t	14	1540	0	14	0	0	0	0	0	0	14	0	137
_system	2026-12-31 10:00:00+00	key_ylj62jdo4m2unkpz	m	t	14	5028	2256	13	0	0	0	0	0	1	13	0	130
capped	2026-12-31 10:00:00+00	key_q7uru2vg4znczy6i	tone	t	1	3	0	7	0	34000	0	0	0	0	1	1	16
capped	2026-12-31 10:00:00+00	key_q7uru2vg4znczy6i	m	t	4	46	32	15	1	44200	3000	29200	1	1	3	3	28
debtor	2026-12-31 10:00:00+00	key_ftkzdvouqoyt36bk	m	f	3	156	0	72	0	300000	0	0	0	0	3	3	33
_system	2026-12-31 10:00:00+00	key_y5e6tneqx6damlkl	rolled	t	24	2628	0	24	0	0	0	0	0	0	24	0	179
_system	2026-12-31 10:00:00+00	key_ylj62jdo4m2unkpz	rolled	t	24	9276	4512	24	0	0	0	0	0	0	24	0	220
_system	2026-12-31 10:00:00+00	key_y5e6tneqx6damlkl	launched	t	6	466	0	5	0	0	0	0	0	1	5	0	46
crashed	2026-11-29 10:00:00+00	key_2fkhtnhdowo77zfi	m	f	1	3	0	10	0	23000	0	0	1	0	0	0	0
crashed	2026-12-31 10:00:00+00	key_2fkhtnhdowo77zfi	m	f	2	6	0	21	0	39500	0	0	0	0	2	1	41
_system	2026-12-31 10:00:00+00	key_ylj62jdo4m2unkpz	launched	t	9	2318	752	72	0	0	0	0	0	0	9	0	80
t-nsqrr6ty	2026-12-31 10:00:00+00	key_ch7rfxgaipmjw7xb	m	f	4	9	0	21	0	42500	0	0	0	1	3	2	101
_system	2026-12-31 10:00:00+00	key_uoh47awwm4n2fh3a	m	t	8	3092	1504	8	0	0	0	0	0	0	8	0	163
_system	2026-12-31 10:00:00+00	key_o34zsbkvziwrwo65	rolled	t	12	1314	0	12	0	0	0	0	0	0	12	0	400
_system	2026-12-31 10:00:00+00	key_uoh47awwm4n2fh3a	rolled	t	12	4638	2256	12	0	0	0	0	0	0	12	0	249
_system	2026-12-31 10:00:00+00	key_o34zsbkvziwrwo65	m	t	8	876	0	8	0	0	0	0	0	0	8	0	156
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (name, role, tenant_id, token_hash, created_at) FROM stdin;
tester	administrator	\N	\\x5b4754c6ee1fbd1e512932d194ed05c230163b6031c2aa958981b4829399df92	2026-12-31 10:08:13.840739+00
reviewer	administrator	\N	\\x0a481abf9a7493ca34a53eef94e79e19c2adb4b82a73cde1844d593b926a487f	2026-12-31 10:08:14.441706+00
auditor	operator	\N	\\x5abb5ddfc76dc1c997ea46ff0ef693324512fb5490327e3fdbe3af05e2c1bd1c	2026-12-31 10:08:26.202421+00
finance	owner	capped	\\x2a295c791e16d6850830c7df0c5ee35c93636c7f0037145e5816a34633c218d0	2026-12-31 10:08:26.32353+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (id, url, secret, events, low_balance, created_at, checked_at) FROM stdin;
wh_ob6fvrbmcpjv5v4s	http://working-hook.invalid/events	whsec_1qmdRKlZaolzxMSqT9JepP9LDZ7U1SgDBZhh0mpClzw=	{balance.low,budget.threshold,arrears.owed,canary.failed}	750000000	2026-12-31 10:08:14.539404+00	2026-12-31 10:08:38.991559+00
wh_ueasffghoabs3cye	http://failing-hook.invalid/events	whsec_KA8EQ4P2xU7NPg9CVro2Txv2ULQt/5KlxzcU0p61q+0=	{arrears.owed}	5000000000	2026-12-31 10:08:14.662131+00	2026-12-31 10:08:39.410785+00
\.


--
-- Name: approvals_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.approvals_id_seq', 9, true);


--
-- Name: deliveries_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.deliveries_id_seq', 6, true);


--
-- Name: entries_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.entries_id_seq', 11, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 98, true);


--
-- Name: gate_reports_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.gate_reports_id_seq', 5, true);


--
-- Name: goose_db_version_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.goose_db_version_id_seq', 8, true);


--
-- Name: prices_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.prices_id_seq', 6, true);


--
-- Name: usage_corrections_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.usage_corrections_number_seq', 1, true);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (tenant_id);


--
-- Name: adapters adapters_owner_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.adapters
    ADD CONSTRAINT adapters_owner_name_key UNIQUE (owner, name);


--
-- Name: adapters adapters_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.adapters
    ADD CONSTRAINT adapters_pkey PRIMARY KEY (id);


--
-- Name: approvals approvals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);


--
-- Name: arrears arrears_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.arrears
    ADD CONSTRAINT arrears_pkey PRIMARY KEY (id);


--
-- Name: batch_lines batch_lines_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_lines
    ADD CONSTRAINT batch_lines_pkey PRIMARY KEY (batch_id, number);


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);


--
-- Name: config config_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.config
    ADD CONSTRAINT config_pkey PRIMARY KEY (only_row);


--
-- Name: decisions decisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (pool, prefill, at);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


--
-- Name: demands demands_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.demands
    ADD CONSTRAINT demands_pkey PRIMARY KEY (gateway);


--
-- Name: engine_hourly engine_hourly_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.engine_hourly
    ADD CONSTRAINT engine_hourly_pkey PRIMARY KEY (hour, model);


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);


--
-- Name: entries entries_tenant_id_idempotency_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_tenant_id_idempotency_key_key UNIQUE (tenant_id, idempotency_key);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);


--
-- Name: file_chunks file_chunks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (file_id, number);


--
-- Name: file_keys file_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_keys
    ADD CONSTRAINT file_keys_pkey PRIMARY KEY (file_id, fingerprint);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);


--
-- Name: fleet_hourly fleet_hourly_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.fleet_hourly
    ADD CONSTRAINT fleet_hourly_pkey PRIMARY KEY (hour, model);


--
-- Name: gate_reports gate_reports_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.gate_reports
    ADD CONSTRAINT gate_reports_pkey PRIMARY KEY (id);


--
-- Name: goose_db_version goose_db_version_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);


--
-- Name: holds holds_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (id);


--
-- Name: keys keys_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (id);


--
-- Name: loads loads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (pool, prefill);


--
-- Name: model_revisions model_revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_revisions
    ADD CONSTRAINT model_revisions_pkey PRIMARY KEY (model, number);


--
-- Name: models models_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.models
    ADD CONSTRAINT models_pkey PRIMARY KEY (name);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (webhook_id, tenant_id, condition);


--
-- Name: pool_writer pool_writer_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pool_writer
    ADD CONSTRAINT pool_writer_pkey PRIMARY KEY (only_row);


--
-- Name: pools pools_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_pkey PRIMARY KEY (name);


--
-- Name: prices prices_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.prices
    ADD CONSTRAINT prices_pkey PRIMARY KEY (id);


--
-- Name: probes probes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.probes
    ADD CONSTRAINT probes_pkey PRIMARY KEY (replica, at);


--
-- Name: schema_floor schema_floor_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schema_floor
    ADD CONSTRAINT schema_floor_pkey PRIMARY KEY (only_row);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);


--
-- Name: sessions sessions_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_hash_key UNIQUE (token_hash);


--
-- Name: spend_daily spend_daily_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spend_daily
    ADD CONSTRAINT spend_daily_pkey PRIMARY KEY (tenant_id, key_id, day);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);


--
-- Name: tokenizers tokenizers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokenizers
    ADD CONSTRAINT tokenizers_pkey PRIMARY KEY (digest);


--
-- Name: trust_groups trust_groups_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trust_groups
    ADD CONSTRAINT trust_groups_pkey PRIMARY KEY (id);


--
-- Name: trust_groups trust_groups_tenant_id_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trust_groups
    ADD CONSTRAINT trust_groups_tenant_id_id_key UNIQUE (tenant_id, id);


--
-- Name: trust_groups trust_groups_tenant_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trust_groups
    ADD CONSTRAINT trust_groups_tenant_id_name_key UNIQUE (tenant_id, name);


--
-- Name: usage usage_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (id);


--
-- Name: usage_2026_11 usage_2026_11_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_2026_11
    ADD CONSTRAINT usage_2026_11_pkey PRIMARY KEY (id);


--
-- Name: usage_2026_12 usage_2026_12_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_2026_12
    ADD CONSTRAINT usage_2026_12_pkey PRIMARY KEY (id);


--
-- Name: usage_2027_01 usage_2027_01_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_2027_01
    ADD CONSTRAINT usage_2027_01_pkey PRIMARY KEY (id);


--
-- Name: usage_2027_02 usage_2027_02_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_2027_02
    ADD CONSTRAINT usage_2027_02_pkey PRIMARY KEY (id);


--
-- Name: usage_corrections usage_corrections_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_corrections
    ADD CONSTRAINT usage_corrections_pkey PRIMARY KEY (id, number);


--
-- Name: usage_hourly usage_hourly_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_hourly
    ADD CONSTRAINT usage_hourly_pkey PRIMARY KEY (tenant_id, hour, key_id, model, postpaid);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (name);


--
-- Name: users users_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_token_hash_key UNIQUE (token_hash);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);


--
-- Name: approvals_kind_model_adapter_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX approvals_kind_model_adapter_idx ON public.approvals USING btree (kind, model, adapter) WHERE (state = 'pending'::text);


--
-- Name: arrears_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX arrears_tenant_id_id_idx ON public.arrears USING btree (tenant_id, id);


--
-- Name: batch_lines_batch_id_number_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batch_lines_batch_id_number_idx ON public.batch_lines USING btree (batch_id, number) WHERE (request_id IS NULL);


--
-- Name: batches_input_file_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_input_file_id_idx ON public.batches USING btree (input_file_id) WHERE (ended_at IS NULL);


--
-- Name: batches_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_tenant_id_id_idx ON public.batches USING btree (tenant_id, id);


--
-- Name: deliveries_due_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_due_at_idx ON public.deliveries USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: deliveries_webhook_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_webhook_id_id_idx ON public.deliveries USING btree (webhook_id, id);


--
-- Name: entries_one_refund; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX entries_one_refund ON public.entries USING btree (request_id) WHERE (kind = 'refund'::text);


--
-- Name: entries_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_tenant_id_id_idx ON public.entries USING btree (tenant_id, id);


--
-- Name: files_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX files_expires_at_idx ON public.files USING btree (expires_at);


--
-- Name: files_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX files_tenant_id_id_idx ON public.files USING btree (tenant_id, id);


--
-- Name: gate_reports_model_revision_pool_key_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX gate_reports_model_revision_pool_key_id_idx ON public.gate_reports USING btree (model, revision, pool, key, id);


--
-- Name: holds_key_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX holds_key_id_idx ON public.holds USING btree (key_id);


--
-- Name: keys_made_by_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX keys_made_by_created_at_idx ON public.keys USING btree (made_by, created_at) WHERE ((made_by IS NOT NULL) AND (revoked_at IS NULL));


--
-- Name: keys_tenant_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX keys_tenant_id_idx ON public.keys USING btree (tenant_id);


--
-- Name: keys_version_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX keys_version_idx ON public.keys USING btree (version);


--
-- Name: prices_model_adapter_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX prices_model_adapter_id_idx ON public.prices USING btree (model, adapter, id);


--
-- Name: sessions_user_name_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_user_name_idx ON public.sessions USING btree (user_name);


--
-- Name: tenants_version_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tenants_version_idx ON public.tenants USING btree (version);


--
-- Name: trust_groups_version_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX trust_groups_version_idx ON public.trust_groups USING btree (version);


--
-- Name: usage_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_tenant_id_id_idx ON ONLY public.usage USING btree (tenant_id, id);


--
-- Name: usage_2026_11_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_2026_11_tenant_id_id_idx ON public.usage_2026_11 USING btree (tenant_id, id);


--
-- Name: usage_2026_12_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_2026_12_tenant_id_id_idx ON public.usage_2026_12 USING btree (tenant_id, id);


--
-- Name: usage_2027_01_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_2027_01_tenant_id_id_idx ON public.usage_2027_01 USING btree (tenant_id, id);


--
-- Name: usage_2027_02_tenant_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_2027_02_tenant_id_id_idx ON public.usage_2027_02 USING btree (tenant_id, id);


--
-- Name: usage_hourly_hour_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_hourly_hour_idx ON public.usage_hourly USING btree (hour);


--
-- Name: usage_2026_11_pkey; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_pkey ATTACH PARTITION public.usage_2026_11_pkey;


--
-- Name: usage_2026_11_tenant_id_id_idx; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_tenant_id_id_idx ATTACH PARTITION public.usage_2026_11_tenant_id_id_idx;


--
-- Name: usage_2026_12_pkey; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_pkey ATTACH PARTITION public.usage_2026_12_pkey;


--
-- Name: usage_2026_12_tenant_id_id_idx; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_tenant_id_id_idx ATTACH PARTITION public.usage_2026_12_tenant_id_id_idx;


--
-- Name: usage_2027_01_pkey; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_pkey ATTACH PARTITION public.usage_2027_01_pkey;


--
-- Name: usage_2027_01_tenant_id_id_idx; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_tenant_id_id_idx ATTACH PARTITION public.usage_2027_01_tenant_id_id_idx;


--
-- Name: usage_2027_02_pkey; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_pkey ATTACH PARTITION public.usage_2027_02_pkey;


--
-- Name: usage_2027_02_tenant_id_id_idx; Type: INDEX ATTACH; Schema: public; Owner: -
--

ALTER INDEX public.usage_tenant_id_id_idx ATTACH PARTITION public.usage_2027_02_tenant_id_id_idx;


--
-- Name: entries append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: events append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: gate_reports append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.gate_reports FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: model_revisions append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON public.model_revisions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: prices append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.prices FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: usage append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.usage FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: usage_corrections append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.usage_corrections FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: model_revisions immutable; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER immutable BEFORE UPDATE ON public.model_revisions FOR EACH ROW WHEN (((((to_jsonb(old.*) - 'profiles'::text) #- '{manifest,path}'::text[]) <> ((to_jsonb(new.*) - 'profiles'::text) #- '{manifest,path}'::text[])) OR ((old.profiles <> '{}'::text[]) AND (old.profiles <> new.profiles)))) EXECUTE FUNCTION public.refuse_change();


--
-- Name: accounts stamp_change; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stamp_change BEFORE UPDATE ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.stamp_change();


--
-- Name: accounts accounts_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: adapters adapters_model_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.adapters
    ADD CONSTRAINT adapters_model_fkey FOREIGN KEY (model) REFERENCES public.models(name);


--
-- Name: adapters adapters_owner_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.adapters
    ADD CONSTRAINT adapters_owner_fkey FOREIGN KEY (owner) REFERENCES public.tenants(id);


--
-- Name: approvals approvals_model_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_model_fkey FOREIGN KEY (model) REFERENCES public.models(name);


--
-- Name: arrears arrears_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.arrears
    ADD CONSTRAINT arrears_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: batch_lines batch_lines_batch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_lines
    ADD CONSTRAINT batch_lines_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id);


--
-- Name: batches batches_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.keys(id);


--
-- Name: batches batches_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: decisions decisions_pool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pool_fkey FOREIGN KEY (pool) REFERENCES public.pools(name) ON DELETE CASCADE;


--
-- Name: deliveries deliveries_webhook_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;


--
-- Name: entries entries_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: file_chunks file_chunks_file_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.files(id) ON DELETE CASCADE;


--
-- Name: file_keys file_keys_file_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_keys
    ADD CONSTRAINT file_keys_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.files(id) ON DELETE CASCADE;


--
-- Name: files files_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: gate_reports gate_reports_model_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.gate_reports
    ADD CONSTRAINT gate_reports_model_revision_fkey FOREIGN KEY (model, revision) REFERENCES public.model_revisions(model, number);


--
-- Name: keys keys_made_by_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_made_by_fkey FOREIGN KEY (made_by) REFERENCES public.keys(id);


--
-- Name: keys keys_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: keys keys_tenant_id_trust_group_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_tenant_id_trust_group_fkey FOREIGN KEY (tenant_id, trust_group) REFERENCES public.trust_groups(tenant_id, id);


--
-- Name: loads loads_pool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.loads
    ADD CONSTRAINT loads_pool_fkey FOREIGN KEY (pool) REFERENCES public.pools(name) ON DELETE CASCADE;


--
-- Name: model_revisions model_revisions_tokenizer_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_revisions
    ADD CONSTRAINT model_revisions_tokenizer_fkey FOREIGN KEY (tokenizer) REFERENCES public.tokenizers(digest);


--
-- Name: models models_name_latest_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.models
    ADD CONSTRAINT models_name_latest_fkey FOREIGN KEY (name, latest) REFERENCES public.model_revisions(model, number);


--
-- Name: models models_name_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.models
    ADD CONSTRAINT models_name_revision_fkey FOREIGN KEY (name, revision) REFERENCES public.model_revisions(model, number);


--
-- Name: notices notices_webhook_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;


--
-- Name: pools pools_model_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_model_fkey FOREIGN KEY (model) REFERENCES public.models(name);


--
-- Name: pools pools_model_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_model_revision_fkey FOREIGN KEY (model, revision) REFERENCES public.model_revisions(model, number);


--
-- Name: prices prices_model_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.prices
    ADD CONSTRAINT prices_model_fkey FOREIGN KEY (model) REFERENCES public.models(name);


--
-- Name: sessions sessions_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: sessions sessions_user_name_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_name_fkey FOREIGN KEY (user_name) REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: trust_groups trust_groups_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trust_groups
    ADD CONSTRAINT trust_groups_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- Name: users users_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);


--
-- PostgreSQL database dump complete
--


