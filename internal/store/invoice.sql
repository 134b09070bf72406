-- A tenant's ($1) invoice for the time from $2 until $3. Every amount is worked out anew from a record's
-- counts and the prices stamped on it. The index on (tenant_id, id) leads to the records.
with corrected as (
    select distinct on (id) * from usage_corrections
    where tenant_id = $1 and id >= first_request_id($2) and id < first_request_id($3) order by id, number desc
), records as (
    select model, tier, postpaid, price_input, price_cached_input, price_output, outcome, prompt_tokens, cached_tokens, completion_tokens, delivered_tokens
    from usage
    where tenant_id = $1 and id >= first_request_id($2) and id < first_request_id($3) and (outcome <> 'interrupted' or id not in (select id from corrected))
    union all
    select model, tier, postpaid, price_input, price_cached_input, price_output, outcome, prompt_tokens, cached_tokens, completion_tokens, delivered_tokens
    from corrected
), lines as (
    select 'usage' as kind, model, tier, postpaid, price_input, price_cached_input, price_output, count(*) as requests,
           sum(prompt) as prompt_tokens, sum(cached) as cached_tokens, sum(output) as completion_tokens,
           sum(ceil(((prompt - cached)::numeric * price_input + cached::numeric * price_cached_input + output::numeric * price_output) * 0.000001)) as amount
    from records, lateral (select
        case when outcome = 'failed' then 0 else prompt_tokens end as prompt,
        case when outcome = 'failed' then 0 else coalesce(cached_tokens, 0) end as cached,
        case when outcome = 'failed' then delivered_tokens else completion_tokens end as output) charged
    where outcome <> 'rejected'
    group by 2, 3, 4, 5, 6, 7
    union all
    -- In the month in which they were given, so that a month that has ended stays as it is.
    select 'refund', '', '', postpaid, 0, 0, 0, count(*), 0, 0, 0, -sum(amount)
    from entries where tenant_id = $1 and kind = 'refund' and created_at >= $2 and created_at < $3 group by postpaid
)
select jsonb_build_object(
    'lines', (select coalesce(jsonb_agg(to_jsonb(l) order by kind desc, model, tier, postpaid, price_input, price_cached_input, price_output), '[]') from lines l),
    'opening_balance', coalesce(sum(amount) filter (where created_at < $2 and kind in ('credit', 'correction', 'refund', 'write_off') and not postpaid), 0)
                       - (select coalesce(sum(cost), 0) from usage_hourly where tenant_id = $1 and hour < $2 and not postpaid),
    'credits', coalesce(sum(amount) filter (where created_at >= $2 and kind in ('credit', 'correction')), 0),
    'written_off', coalesce(sum(amount) filter (where created_at >= $2 and kind = 'write_off'), 0))
from entries where tenant_id = $1 and created_at < $3
