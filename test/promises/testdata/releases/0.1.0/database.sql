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
_system	0	0	0	0	1	384	2026-12-26 09:18:42.074471+00	2026-12-26 09:18:42.076315+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
t-gouojhui	4999957500	0	0	0	1.8564500000000002	10	2026-12-26 09:18:43.213244+00	2026-12-26 09:18:43.217626+00	1970-01-01 00:00:00+00	1970-01-01 00:00:00+00
\.


--
-- Data for Name: adapters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.adapters (id, owner, name, model, spec, manifest, files) FROM stdin;
\.


--
-- Data for Name: approvals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.approvals (id, kind, model, adapter, summary, change, state, requested_by, decided_by, created_at) FROM stdin;
\.


--
-- Data for Name: arrears; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.arrears (id, tenant_id, amount, drained, written_off) FROM stdin;
\.


--
-- Data for Name: batch_lines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batch_lines (batch_id, number, start, length, lease_id, request_id, failed, sealed) FROM stdin;
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, tenant_id, key_id, endpoint, model, metadata, input_file_id, encoding, output_seconds, total, completed, failed, cost, problems, created_at, expires_at, ending, ending_at, closer, ended_at, output_file_id, error_file_id) FROM stdin;
batch_01a2b1a52ed47e6cb38f4e851419c1ef	t-gouojhui	key_mmtwh4xey5g2dwqt	/v1/chat/completions	m	{}	file-01a2b1a52ec77e43aa0155c3f4e61220	utf-8	2592000	1	1	0	8500	[]	2026-12-26 09:18:42.388941+00	2026-12-27 09:18:42.388941+00	completed	2026-12-26 09:18:42.694593+00	2c0e5e43-213d-41d8-95a8-ed84d5ed1501	2026-12-26 09:18:43.19404+00	file-01a2b1a531f77793a70902e400dd5981	
\.


--
-- Data for Name: config; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.config (only_row, version, secret_fingerprint, usage_kept_from) FROM stdin;
t	11	c2a38d380fb4ec6dda8a3229e0ffc009	1970-01-01 00:00:00+00
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.decisions (pool, at, decision, prefill) FROM stdin;
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id, webhook_id, type, data, created_at, attempts, due_at, delivered_at, failure) FROM stdin;
\.


--
-- Data for Name: demands; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.demands (gateway, demand, offers, expires_at) FROM stdin;
2c0e5e43-213d-41d8-95a8-ed84d5ed1501	{"m 1 shared ": [{"tenant": "t-gouojhui", "weight": 1, "priority": 2, "reserved": 0, "sequences": 1}], "m 1 shared  batches": [{"tenant": "", "weight": 0, "priority": 0, "reserved": 0, "sequences": 0}]}	{"m 1 shared ": {"age": 0.76028894, "began": 1798276722684721, "total": {"tokens": 12, "seconds": 0.001037398}, "batches": {"behind": false, "sequences": 0.00007233820969872174}, "running": 0, "typical": {"tokens": 6, "seconds": 0.000518699}, "waiting": 0, "requests": 2}}	2026-12-26 09:18:46.446228+00
\.


--
-- Data for Name: engine_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.engine_hourly (hour, model, replica_seconds, cost) FROM stdin;
2026-12-26 09:00:00+00	m	1.487438662	0
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id, tenant_id, kind, amount, request_id, postpaid, idempotency_key, reason, created_at) FROM stdin;
1	t-gouojhui	credit	5000000000	\N	f	\N		2026-12-26 09:18:42.184261+00
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, at, actor, action, subject, detail) FROM stdin;
1	2026-12-26 09:18:41.591571+00	database	admin.create	tester	{}
2	2026-12-26 09:18:41.65366+00	gateway	secret.load	2c0e5e43-213d-41d8-95a8-ed84d5ed1501	{"pid": 24047, "host": "vm", "fingerprints": ["c2a38d380fb4ec6dda8a3229e0ffc009"]}
3	2026-12-26 09:18:41.831479+00	tester	price.change	model m	{"new": {"from": "0001-01-01T00:00:00Z", "prices": {"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}}, "old": null, "override": false}
4	2026-12-26 09:18:41.831479+00	tester	apply.Model	m	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/tmp/TestDataOfEveryReleaseIsMigratedServedFromAndAuditedrecord3484102432/004"}, "capabilities": ["tools", "reasoning"], "contextLength": 32768, "maxOutputTokens": 32768}
5	2026-12-26 09:18:41.831479+00	tester	apply.ModelPool	m	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "m", "endpoints": ["http://127.0.0.1:38029"]}
6	2026-12-26 09:18:41.930683+00	control	key.create	key_2ogdi7npoddb6xft	{"id": "key_2ogdi7npoddb6xft", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-26T09:18:41.930683Z", "expires_at": "2026-12-27T10:18:41.930649Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_yg5ycet2cdv7lbev", "budget_reset": "never"}
7	2026-12-26 09:18:41.930683+00	control	key.create	key_xy7wfem77qqvghrb	{"id": "key_xy7wfem77qqvghrb", "name": "probe", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "_system", "created_at": "2026-12-26T09:18:41.930683Z", "expires_at": "2026-12-27T10:18:41.930649Z", "revoked_at": null, "updated_at": null, "trust_group": "tg_jhlbazclszzljjic", "budget_reset": "never"}
8	2026-12-26 09:18:42.089267+00	tester	model.gate	m	{"pool": "m", "passed": true, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "a test of something else"}, "revision": 1}
9	2026-12-26 09:18:42.093233+00	tester	model.promote	m	{"share": 0, "state": "live", "change": {"gated": {"m": "c079d4651096"}, "share": 100, "waiver": {"checks": ["digests", "launch", "compatibility", "capacity", "tools", "reasoning", "quality", "speculative"], "reason": "a test of something else"}, "revision": 1}, "revision": 1}
10	2026-12-26 09:18:42.137278+00	tester	tenant.create	t-gouojhui	{"id": "t-gouojhui", "rpm": 600, "tpm": 0, "tier": "shared", "batch": true, "max_n": 0, "weight": 1, "padding": "off", "postpaid": false, "suspended": false, "prefer_429": false, "max_context": 0, "max_streams": 0, "monthly_budget": "0.00"}
11	2026-12-26 09:18:42.184261+00	tester	credit.post	t-gouojhui	{"id": 1, "kind": "credit", "amount": "5.00", "reason": "", "tenant_id": "t-gouojhui", "created_at": "2026-12-26T09:18:42.184261Z", "request_id": null, "idempotency_key": null}
12	2026-12-26 09:18:42.274877+00	tester	key.create	key_mmtwh4xey5g2dwqt	{"id": "key_mmtwh4xey5g2dwqt", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "t-gouojhui", "created_at": "2026-12-26T09:18:42.274877Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_m7xrcqjtqr2rzjtm", "budget_reset": "never"}
13	2026-12-26 09:18:42.315954+00	tester	key.create	key_yg4tapsvnhgz4xht	{"id": "key_yg4tapsvnhgz4xht", "name": "", "budget": "0.00", "models": [], "scopes": [], "made_by": null, "disabled": false, "tenant_id": "t-gouojhui", "created_at": "2026-12-26T09:18:42.315954Z", "expires_at": null, "revoked_at": null, "updated_at": null, "trust_group": "tg_po26lwggh7yjhtvn", "budget_reset": "never"}
14	2026-12-26 09:18:42.365819+00	tester	key.revoke	key_yg4tapsvnhgz4xht	{}
\.


--
-- Data for Name: file_chunks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_chunks (file_id, number, sealed) FROM stdin;
file-01a2b1a52ec77e43aa0155c3f4e61220	0	\\xecb529f55f0cae35f447a1c9134a5dce46c37f532a5f8f2b3c8e4a0d5c0294c16d39aa9122814209b0158aabcfd0377edafbb175638cff4739580565b431bd8b1c65a93ab34b09ebe9779217a50e80b05f122f129fde8fdf04372f680af10919286453b4b363aa1edcadc4ea84102e8a95acc25cc40d1654a41e50bfc9299fb603760f07376a52805b08b287e2fab6816fda40d4433b55fe4989331ae363
file-01a2b1a531f77793a70902e400dd5981	0	\\x3e95df2271625ab0f9ed0cc06a6934df47506ab6a242ef25d1300e6c3de8b50001cd58f636c6cfb15291905d46067e50e55d6b6c73311c82f4c3e86101187dd8b4aedb6a89f417676f336c15af6e5514d8373f3ddc9789621ed0cabcc1350057689a40662bbdecde27da99131f3b4954a780e0bfbae14f85d35e2bb70f6ed05d19fa392d8e3d82af68821e220209883f1d99d1b73f2c2170e997a70fd3dedf018b8d8c893cd7f55595a15867b2e7494f4efbb173f51189b71af3d51c454829d6198bd009345049ab9bf209fc0c1bf6eed4dccd6d386e9397e5c737955987d690b441a65c1fd90fef3f7185d9289d6ee8d9d8bbbe21839dd1dee6020a55de7c475d2302a857c78659cf67ef2598de511de46714d004e89a0c001346b6c513b5b54638fdf868b083025027973cf73763de4417981a2d3960cef7ac9cc29c27a2ceaa6f74e49a34ff75a7546c89435bf51414709660e7bbf12b91f21aa587ce199f7805f92a09e7134c20dfc3969eccaa28da52a77dc5e6e65dee18979f619d9ab2a15d60c4c3463155bb9bf5078cffd116f32e1753021b4d34fd1362a294a6ea7af395bff78276d9c4d4930f3fd988410e2e7c7212ba33754e0371c48c0e207c9a4ab77d5d5aebaa2d49c66707025eedd17a89601fc71df84396e4d30b05a628761ad4489a6e43cc2452ca04e196314cf8232f9b9d9471986ca158b5ee8fa1918e2332ffb154d817b485e9c953b53631a4566d210d3ee18ea6d4453c3f913c3fb5d24c698583fc9d9bdfd29b249c9d5ecb7aa41f13b0cb4bc8ebb07953d6e93995085b5ff4ed979e1fd73f0e6b1010c66d838eba3ada8ad68aac
\.


--
-- Data for Name: file_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_keys (file_id, fingerprint, wrapped) FROM stdin;
file-01a2b1a52ec77e43aa0155c3f4e61220	c2a38d380fb4ec6dda8a3229e0ffc009	\\xca61bb41d1410e8dc0e081e2292d217d998ea61e80098a82b933ebbbefe8dc644ece75c129605c386eed8423e5c966a83b08b7557de334226ad8a871
file-01a2b1a531f77793a70902e400dd5981	c2a38d380fb4ec6dda8a3229e0ffc009	\\x4b86e5d9c3afd9b04f2d7c16e2fd32c408804a97ce4c6a33038a323a045e19f85c9969113c6f1fee4190ae39d4597dda4cb5f3ef51200498277d271e
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (id, tenant_id, name, purpose, bytes, in_bucket, state, created_at, expires_at) FROM stdin;
file-01a2b1a52ec77e43aa0155c3f4e61220	t-gouojhui	in.jsonl	batch	130	f	ready	2026-12-26 09:18:42.380307+00	2999-01-01 00:00:00+00
file-01a2b1a531f77793a70902e400dd5981	t-gouojhui	batch_01a2b1a52ed47e6cb38f4e851419c1ef_output.jsonl	batch_output	573	f	ready	2026-12-26 09:18:43.194021+00	2999-01-01 00:00:00+00
\.


--
-- Data for Name: fleet_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.fleet_hourly (hour, model, requests, prompt_tokens, cached_tokens, completion_tokens, cost, refunded, failed, rejected, answered, late, first_token_ms) FROM stdin;
\.


--
-- Data for Name: gate_reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.gate_reports (id, model, revision, pool, key, report) FROM stdin;
1	m	1	m	c079d4651096	{"at": "2026-12-26T09:18:41.991503924Z", "key": "c079d4651096", "pool": "m", "actor": "tester", "model": "m", "checks": [{"name": "digests", "detail": "endpoints load their own weights", "status": "skipped"}, {"name": "launch", "detail": "a test of something else", "status": "waived"}, {"name": "compatibility", "detail": "a test of something else", "status": "waived"}, {"name": "isolation", "detail": "m-cb49a85e is proven", "status": "passed"}, {"name": "capacity", "detail": "a test of something else", "status": "waived"}, {"name": "tools", "detail": "a test of something else", "status": "waived"}, {"name": "reasoning", "detail": "a test of something else", "status": "waived"}, {"name": "quality", "detail": "neither the weights nor the KV cache are quantized", "status": "skipped"}, {"name": "speculative", "detail": "the profile has no speculative decoding", "status": "skipped"}], "revision": 1}
\.


--
-- Data for Name: goose_db_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.goose_db_version (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-26 09:18:41.170142
2	1	t	2026-12-26 09:18:41.184403
3	2	t	2026-12-26 09:18:41.304069
4	3	t	2026-12-26 09:18:41.384132
5	4	t	2026-12-26 09:18:41.387227
6	5	t	2026-12-26 09:18:41.391236
7	6	t	2026-12-26 09:18:41.400573
8	7	t	2026-12-26 09:18:41.452708
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (id, lease_id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, amount, tokens, prompt_tokens, completion_tokens, estimated) FROM stdin;
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.keys (id, tenant_id, hash, name, trust_group, models, scopes, budget, budget_reset, created_at, expires_at, revoked_at, made_by, disabled, updated_at, version) FROM stdin;
key_2ogdi7npoddb6xft	_system	\\x08b3a0433bd5e08fe7229ed9f781ec9c7b369e7430b4a07409aa8234594f8765	probe	tg_yg5ycet2cdv7lbev	{}	{}	0	never	2026-12-26 09:18:41.930683+00	2026-12-27 10:18:41.930649+00	\N	\N	f	\N	5
key_xy7wfem77qqvghrb	_system	\\x23a7142d9950b87f2a7159dbddafc5104d0bf94edea93167d2527b742bbaaff7	probe	tg_jhlbazclszzljjic	{}	{}	0	never	2026-12-26 09:18:41.930683+00	2026-12-27 10:18:41.930649+00	\N	\N	f	\N	5
key_mmtwh4xey5g2dwqt	t-gouojhui	\\x08ad94a7b68c45bc6b3f0377667ebca8eae25abba5fac72226a26cc61cb7c5d1		tg_m7xrcqjtqr2rzjtm	{}	{}	0	never	2026-12-26 09:18:42.274877+00	\N	\N	\N	f	\N	9
key_yg4tapsvnhgz4xht	t-gouojhui	\\xe2a51ea5bf22d861aa1afb4c8ee6f268dec6ae80d7098ef1fea6b267520e8a26		tg_po26lwggh7yjhtvn	{}	{}	0	never	2026-12-26 09:18:42.315954+00	\N	2026-12-26 09:18:42.365819+00	\N	f	\N	11
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (id, expires_at, sequence, fenced) FROM stdin;
2c0e5e43-213d-41d8-95a8-ed84d5ed1501	2026-12-26 09:19:13.217191+00	26	f
\.


--
-- Data for Name: loads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.loads (pool, prefill, replicas, at) FROM stdin;
m	f	{"m-cb49a85e": {"open": 0, "waiting": 0, "kv_usage": 0, "cache_tokens": 65536}}	2026-12-26 09:18:43.241731+00
\.


--
-- Data for Name: model_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_revisions (model, number, manifest, files, commit, license, config, context_length, vocab_size, tokenizer, profiles, created_at) FROM stdin;
m	1	{"path": "/tmp/TestDataOfEveryReleaseIsMigratedServedFromAndAuditedrecord3484102432/004", "files": [{"name": "config.json", "size": 77, "digest": "sha256:4cd9708acb33d3f73466ffd8337de0d3b8005cf20248f3b8537992281e63571c"}, {"name": "tokenizer.json", "size": 2258, "digest": "sha256:152d726f3767fb81d4f20cf15acca97165cf9fe2c6cba9a2cf86beefb6cc373e"}, {"name": "tokenizer_config.json", "size": 116, "digest": "sha256:7a7d844b15eeca9945c534761206910eb11345af5f2eb9d126604689d589153b"}]}	a8b9c9a43ea6e4d4a443ff3b			\\x7b226d6f64656c5f74797065223a20226c6c616d61222c20226d61785f706f736974696f6e5f656d62656464696e6773223a2033323736382c2022766f6361625f73697a65223a20313030307d	32768	1000	4779a505f3ab4cadf56d6a81c6b3593b8d2c1825c3b7b7d43eb15730b8e36368	{ee19b6013732}	2026-12-26 09:18:41.831479+00
\.


--
-- Data for Name: models; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.models (name, state, spec, revision, latest, previous, share, deprecation, disabled, created_at) FROM stdin;
m	live	{"task": "generate", "price": {"input": "1", "output": "2", "cachedInput": "0.1"}, "source": {"path": "/tmp/TestDataOfEveryReleaseIsMigratedServedFromAndAuditedrecord3484102432/004"}, "capabilities": ["tools", "reasoning"], "contextLength": 32768, "maxOutputTokens": 32768}	1	1	0	0	\N	f	2026-12-26 09:18:41.831479+00
\.


--
-- Data for Name: notices; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notices (webhook_id, tenant_id, condition) FROM stdin;
\.


--
-- Data for Name: pool_writer; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pool_writer (only_row, holder, expires_at) FROM stdin;
t	vm:/tmp/TestDataOfEveryReleaseIsMigratedServedFromAndAuditedrecord3484102432/002	2026-12-26 09:18:43.409896+00
\.


--
-- Data for Name: pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pools (name, model, revision, spec, replicas, message, limits, scaling, prefill) FROM stdin;
m	m	1	{"tier": "shared", "drain": {"maxStreamSeconds": 900}, "engine": {"kind": "vllm", "servedModelName": "m", "schedulingPolicy": "priority", "enablePromptTokensDetails": true}, "probes": {"startupBudgetMinutes": 30}, "modelRef": "m", "endpoints": ["http://127.0.0.1:38029"]}	[{"id": "m-cb49a85e", "state": "ready", "address": "http://127.0.0.1:38029", "message": "", "isolation": "proven", "context_length": 32768}]		{}	{"missing": "", "replicas": 0, "next_in_line": false, "cold_start_seconds": 0}	{}
\.


--
-- Data for Name: prices; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.prices (id, model, adapter, effective_at, prices, actor, created_at) FROM stdin;
1	m		0001-01-01 00:00:00+00	{"shared": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "reserved": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}, "dedicated": {"price_input": "1.00", "price_output": "2.00", "price_cached_input": "0.10"}}	tester	2026-12-26 09:18:41.831479+00
\.


--
-- Data for Name: probes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.probes (replica, at, verdict, evidence) FROM stdin;
m-cb49a85e	2026-12-26 09:18:42.007895+00	proven	{"at": "2026-12-26T09:18:42.007895394Z", "model": "m", "salts": {"groups": 2, "distinct": 2}, "trials": [{"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 390}, "other": {"cached_tokens": 0, "prompt_tokens": 198}, "repeat": {"cached_tokens": 384, "prompt_tokens": 390}, "opening": {"cached_tokens": 0, "prompt_tokens": 28}, "endpoint": "/v1/chat/completions"}, {"rank": 0, "first": {"cached_tokens": 0, "prompt_tokens": 383}, "other": {"cached_tokens": 0, "prompt_tokens": 191}, "repeat": {"cached_tokens": 368, "prompt_tokens": 383}, "opening": {"cached_tokens": 0, "prompt_tokens": 21}, "endpoint": "/v1/completions"}], "replica": "m-cb49a85e", "verdict": "proven"}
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
\.


--
-- Data for Name: spend_daily; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spend_daily (tenant_id, key_id, day, spent) FROM stdin;
_system	key_xy7wfem77qqvghrb	2026-12-26	0
_system		2026-12-26	0
_system	key_2ogdi7npoddb6xft	2026-12-26	0
t-gouojhui		2026-12-26	42500
t-gouojhui	key_mmtwh4xey5g2dwqt	2026-12-26	42500
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (id, tier, rpm, tpm, max_streams, max_n, max_context, monthly_budget, weight, postpaid, padding, batch, prefer_429, suspended, created_at, version) FROM stdin;
_system	dedicated	0	0	0	0	0	0	1	t	off	f	f	f	2026-12-26 09:18:41.304069+00	1
t-gouojhui	shared	600	0	0	0	0	0	1	f	off	t	f	f	2026-12-26 09:18:42.137278+00	8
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
tg_yg5ycet2cdv7lbev	_system	\N	1	\N	5
tg_jhlbazclszzljjic	_system	\N	1	\N	5
tg_m7xrcqjtqr2rzjtm	t-gouojhui	\N	1	\N	9
tg_po26lwggh7yjhtvn	t-gouojhui	\N	1	\N	10
\.


--
-- Data for Name: usage_2026_12; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_2026_12 (id, tenant_id, key_id, model, revision, tier, postpaid, price_input, price_cached_input, price_output, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, delivered_tokens, estimated, outcome, cost, waived, streamed, first_token_ms, duration_ms, late) FROM stdin;
01a2b1a5-2d4b-7e1b-b447-3fb7770227e5	_system	key_2ogdi7npoddb6xft	m	1		t	0	0	0	0	\N	0	0	0	f	rejected	0	0	f	0	32	f
01a2b1a5-2d5f-7f41-af7f-701c51cbfb47	_system	key_2ogdi7npoddb6xft	m	1		t	0	0	0	390	0	1	0	1	f	completed	0	0	f	23	22	f
01a2b1a5-2d82-7640-abc1-be59e1b6d732	_system	key_xy7wfem77qqvghrb	m	1		t	0	0	0	28	0	1	0	1	f	completed	0	0	f	5	4	f
01a2b1a5-2d88-7dae-8fbb-a4e160814f32	_system	key_xy7wfem77qqvghrb	m	1		t	0	0	0	198	0	1	0	1	f	completed	0	0	f	3	2	f
01a2b1a5-2d8c-79bd-a716-c1b55cd1a9bc	_system	key_2ogdi7npoddb6xft	m	1		t	0	0	0	390	384	1	0	1	f	completed	0	0	f	2	1	f
01a2b1a5-2d8f-7ad4-bce4-da9e535c2d0e	_system	key_2ogdi7npoddb6xft	m	1		t	0	0	0	383	0	1	0	1	f	completed	0	0	f	2	1	f
01a2b1a5-2d93-7589-a6d6-af0a35338408	_system	key_xy7wfem77qqvghrb	m	1		t	0	0	0	21	0	1	0	1	f	completed	0	0	f	2	1	f
01a2b1a5-2d96-7ae1-a49c-c86e6bbc4f56	_system	key_xy7wfem77qqvghrb	m	1		t	0	0	0	191	0	1	0	1	f	completed	0	0	f	2	1	f
01a2b1a5-2d9a-7256-b0ab-7ebccee47846	_system	key_2ogdi7npoddb6xft	m	1		t	0	0	0	383	368	1	0	1	f	completed	0	0	f	2	1	f
01a2b1a5-2ffb-79d4-9331-790171f34c5b	t-gouojhui	key_mmtwh4xey5g2dwqt	m	1	batch	f	500000000	50000000	1000000000	3	0	7	0	7	f	completed	8500	0	f	11	10	f
01a2b1a5-31fe-705e-a489-321729331d15	t-gouojhui	key_mmtwh4xey5g2dwqt	m	1	shared	f	1000000000	100000000	2000000000	3	0	7	0	7	f	completed	17000	0	f	8	7	f
01a2b1a5-320c-7733-993f-418ee553774f	t-gouojhui	key_mmtwh4xey5g2dwqt	m	1	shared	f	1000000000	100000000	2000000000	3	0	7	0	7	f	completed	17000	0	f	5	4	f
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
\.


--
-- Data for Name: usage_hourly; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_hourly (tenant_id, hour, key_id, model, postpaid, requests, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, cost, waived, refunded, failed, rejected, answered, late, first_token_ms) FROM stdin;
_system	2026-12-26 09:00:00+00	key_xy7wfem77qqvghrb	m	t	4	438	0	4	0	0	0	0	0	0	4	0	12
_system	2026-12-26 09:00:00+00	key_2ogdi7npoddb6xft	m	t	5	1546	752	4	0	0	0	0	0	1	4	0	29
t-gouojhui	2026-12-26 09:00:00+00	key_mmtwh4xey5g2dwqt	m	f	3	9	0	21	0	42500	0	0	0	0	3	0	24
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (name, role, tenant_id, token_hash, created_at) FROM stdin;
tester	administrator	\N	\\x518824fc6761d09bad1209f1d85ca9329605783d7a979d4f64616ecfc7cae7f1	2026-12-26 09:18:41.591571+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (id, url, secret, events, low_balance, created_at, checked_at) FROM stdin;
\.


--
-- Name: approvals_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.approvals_id_seq', 1, false);


--
-- Name: deliveries_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.deliveries_id_seq', 1, false);


--
-- Name: entries_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.entries_id_seq', 1, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 14, true);


--
-- Name: gate_reports_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.gate_reports_id_seq', 1, true);


--
-- Name: goose_db_version_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.goose_db_version_id_seq', 8, true);


--
-- Name: prices_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.prices_id_seq', 1, true);


--
-- Name: usage_corrections_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.usage_corrections_number_seq', 1, false);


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


