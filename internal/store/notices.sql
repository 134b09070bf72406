-- Queues a delivery for each condition that has come about since a webhook ($1) was last told, and forgets
-- those that have passed, so that they are told again if they return. $2 is the message of a replica that
-- has yet to be probed.
--
-- A tenant can bring about any number of conditions of its keys' budgets. While $3 of its deliveries wait, those are
-- held back, and a notice with the condition 'held back' has the tenant looked at again until they have been queued.
with hook as (
    select * from webhooks where id = $1
), changed as (
    -- A little further back, for transactions that were open at the last look. The clock may have stepped back since.
    select a.*, t.postpaid, t.monthly_budget from accounts a join tenants t on t.id = tenant_id, hook
    where tenant_id <> '_system' and (
        a.changed_at > least(hook.checked_at, now()) - interval '30 seconds'
        or tenant_id in (select tenant_id from notices where webhook_id = $1 and condition = 'held back'))
), budgets as (
    select tenant_id, '' as key_id, monthly_budget as budget, 'monthly' as reset from changed where monthly_budget > 0
    union all
    select tenant_id, id, budget, budget_reset from keys join changed using (tenant_id) where budget > 0 and revoked_at is null
), today as (
    select (now() at time zone 'UTC')::date as day
), replicas as (
    select r, jsonb_build_object(
        'pool', name, 'model', model, 'replica', r ->> 'id', 'isolation', r ->> 'isolation',
        'answers', coalesce(r ->> 'answers', 'unknown'), 'message', r ->> 'message') as about
    from pools, jsonb_array_elements(pools.replicas || coalesce(prefill -> 'replicas', '[]')) r
), holding (type, tenant_id, condition, data) as (
    select 'balance.low', tenant_id, 'balance', jsonb_build_object('tenant', tenant_id, 'balance', decimal_of(balance), 'threshold', decimal_of(low_balance))
    from changed c, hook
    where not postpaid and balance < low_balance and exists (select from entries e where e.tenant_id = c.tenant_id and kind = 'credit')
    union all
    select 'arrears.owed', tenant_id, 'arrears', jsonb_build_object('tenant', tenant_id, 'arrears', decimal_of(arrears)) from changed where arrears > 0
    union all
    select 'budget.threshold', tenant_id,
           concat_ws(' ', 'budget', key_id, budget, percent, case reset when 'daily' then day when 'weekly' then date_trunc('week', day::timestamp) when 'monthly' then date_trunc('month', day::timestamp) end),
           jsonb_build_object('tenant', tenant_id, 'key_id', nullif(key_id, ''), 'budget', decimal_of(budget), 'spent', decimal_of(budget - unspent), 'percent', percent)
    from budgets, today, budget_left_vX(tenant_id, key_id, budget, reset, day) unspent, unnest(array[50, 80, 99]) percent
    where (budget - unspent)::numeric * 100 >= budget::numeric * percent
    union all
    -- A replica whose proof has lapsed counts, and one that has never had any does not.
    select 'canary.failed', '', concat_ws(' ', 'canary', r ->> 'id', r ->> 'isolation'), about
    from replicas
    where r ->> 'isolation' = 'leaking' or r ->> 'isolation' = 'unknown' and r ->> 'state' = 'ready' and r ->> 'message' <> $2
          and exists (select from probes where replica = r ->> 'id' and verdict <> 'unknown')
    union all
    select 'canary.failed', '', concat_ws(' ', 'answers', r ->> 'id'), about from replicas where r ->> 'answers' = 'wrong'
), wanted as (
    select holding.* from holding, hook where type = any (events)
), pending as (
    select data ->> 'tenant' as tenant_id, count(*)
    from deliveries where webhook_id = $1 and due_at is not null group by 1
), untold as (
    select w.*, data ->> 'key_id' is null or coalesce(pending.count, 0) + row_number() over in_turn <= $3 as fits
    from wanted w left join pending using (tenant_id)
    where not exists (
        select from notices n where (n.webhook_id, n.tenant_id, n.condition) = ($1, w.tenant_id, w.condition))
    window in_turn as (partition by tenant_id order by data ->> 'key_id' nulls first, data -> 'percent')
), held_back as (
    select distinct tenant_id, 'held back' as condition from untold where not fits
), passed as (
    delete from notices n where webhook_id = $1 and (tenant_id = '' or tenant_id in (select tenant_id from changed))
        and not exists (select from wanted w where (w.tenant_id, w.condition) = (n.tenant_id, n.condition))
        and not exists (select from held_back h where (h.tenant_id, h.condition) = (n.tenant_id, n.condition))
), noticed as (
    insert into notices
    select $1, tenant_id, condition from untold where fits union all select $1, tenant_id, condition from held_back
    on conflict do nothing returning tenant_id, condition
), looked as (
    update webhooks set checked_at = now() where id = $1
)
insert into deliveries (webhook_id, type, data) select $1, type, data from wanted join noticed using (tenant_id, condition) order by data -> 'percent'
