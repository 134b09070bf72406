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
        (tenant_id, hour, key_id, model, postpaid, requests, prompt_tokens, cached_tokens, completion_tokens, reasoning_tokens, cost, waived)
    select tenant_id, date_trunc('hour', request_time(id), 'UTC'), key_id, model, postpaid,
           sign * count(*), sign * sum(prompt_tokens), sign * coalesce(sum(cached_tokens), 0),
           sign * sum(completion_tokens), sign * sum(reasoning_tokens), sign * sum(cost), sign * sum(waived)
    from unnest(records) group by 1, 2, 3, 4, 5
    on conflict (tenant_id, hour, key_id, model, postpaid) do update set
        requests = h.requests + excluded.requests,
        prompt_tokens = h.prompt_tokens + excluded.prompt_tokens,
        cached_tokens = h.cached_tokens + excluded.cached_tokens,
        completion_tokens = h.completion_tokens + excluded.completion_tokens,
        reasoning_tokens = h.reasoning_tokens + excluded.reasoning_tokens,
        cost = h.cost + excluded.cost,
        waived = h.waived + excluded.waived;

    insert into spend_daily as s (tenant_id, key_id, day, spent)
    select tenant_id, spender, request_day(id), sign * sum(cost)
    from unnest(records) r, unnest(array[r.key_id, '']) spender group by 1, 2, 3
    on conflict (tenant_id, key_id, day) do update set spent = s.spent + excluded.spent;
end $$;

-- Deletes holds, and gives back what they had reserved and not used. A null in tokens_spent marks a
-- request that no engine took on, which also gets its place in the RPM bucket back.
create function release_holds(ids uuid[], tokens_spent bigint[]) returns void language plpgsql as $$
begin
    with gone as (
        delete from holds h using unnest(ids, tokens_spent) r (id, spent) where h.id = r.id
        returning h.tenant_id, h.amount, h.tokens - coalesce(r.spent, 0) as unused, r.spent
    ), freed as (
        select tenant_id, sum(amount) as amount, count(*) as streams, sum(unused) as tokens,
               count(*) filter (where spent is null) as requests
        from gone group by tenant_id
    )
    update accounts a set
        held = a.held - f.amount,
        streams = a.streams - f.streams,
        tokens_used = greatest(0, a.tokens_used - f.tokens),
        requests_used = greatest(0, a.requests_used - f.requests)
    from freed f where a.tenant_id = f.tenant_id;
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

-- Books records exactly once: the insert into usage is the guard for all that follows it.
create function settle(records usage[]) returns void language plpgsql as $$
declare
    fresh usage[];
    due   record;
begin
    -- A checkpoint that is older than the one on its hold is left to the sweep.
    records := array(
        select r from unnest(records) r
        where r.outcome <> 'interrupted'
           or not exists (select from holds h where h.id = r.id and h.completion_tokens > r.completion_tokens));
    perform release_holds(array_agg(id), array_agg(case when outcome <> 'rejected' then prompt_tokens + completion_tokens end))
    from unnest(records);

    -- A record from before the retention limit has no guard left.
    records := array(select r from unnest(records) r where r.id >= (select first_request_id(usage_kept_from) from config));
    perform ensure_usage_partition(day) from (select distinct request_day(id) as day from unnest(records)) days;

    with inserted as (insert into usage as u select * from unnest(records) on conflict do nothing returning u)
    select coalesce(array_agg(u), '{}') into fresh from inserted;
    perform roll_up(fresh, 1);
    for due in select tenant_id, sum(cost) as total from unnest(fresh) where not postpaid and cost > 0 group by 1 loop
        update accounts set balance = balance - due.total where tenant_id = due.tenant_id and balance >= due.total;
        if not found then
            perform debit(tenant_id, id, cost) from unnest(fresh) where tenant_id = due.tenant_id and not postpaid;
        end if;
    end loop;

    if cardinality(fresh) < cardinality(records) then
        perform correct(r) from unnest(records) r where not r = any (fresh);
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
