-- How money moves. Every function here expects its caller to have locked the accounts concerned.

-- +goose Up
-- +goose StatementBegin
create function lock_accounts(tenant_ids text[]) returns void language plpgsql as $$
begin
    -- In id order: two batches that cross would deadlock.
    perform from accounts where tenant_id = any (tenant_ids) order by tenant_id for no key update;
end $$;

-- Takes a request's cost from the balance. What the balance can't cover becomes arrears.
create function debit(tenant text, request uuid, cost bigint) returns void language plpgsql as $$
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

-- Adds to the balance, after paying arrears from the oldest on.
create function deposit(tenant text, funds bigint) returns void language plpgsql as $$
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

-- Adds records to both rollups, or with a sign of -1 takes them out.
create function roll_up(records usage[], sign int) returns void language plpgsql as $$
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

-- Deletes holds that no request came of, and gives back all that they had reserved.
create function void_holds(ids uuid[]) returns void language plpgsql as $$
begin
    with gone as (delete from holds where id = any (ids) returning tenant_id, amount, tokens)
    update accounts a set held = a.held - g.amount, streams = a.streams - g.streams,
        tokens_used = greatest(0, a.tokens_used - g.tokens), requests_used = greatest(0, a.requests_used - g.streams)
    from (select tenant_id, sum(amount) as amount, count(*) as streams, sum(tokens) as tokens from gone group by 1) g
    where a.tenant_id = g.tenant_id;
end $$;

-- Takes a second record of a request. It counts only if the first was a guess that it improves on:
-- a true ending, or a later checkpoint. So a record can be sent any number of times.
create function correct(later usage) returns void language plpgsql as $$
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

-- Books records exactly once: the insert into usage is the guard for all that follows it. The usual case
-- takes as few statements as it can, since starting one costs more than writing a row.
create function settle(records usage[]) returns void language plpgsql as $$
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

-- Reverses a request's charge. What was written off was never paid, so it is not given back.
create function refund(request uuid, why text) returns entries language plpgsql as $$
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
-- +goose StatementEnd
