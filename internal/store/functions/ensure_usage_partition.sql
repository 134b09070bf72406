-- Makes the partition for the UTC month of a day, unless it exists or is past the retention limit.
create function ensure_usage_partition_vX(day date) returns void language plpgsql as $$
declare
    month timestamp := date_trunc('month', day::timestamp);
    name  text := 'usage_' || to_char(month, 'YYYY_MM');
begin
    if to_regclass(name) is not null then
        return;
    end if;
    if month at time zone 'UTC' < (select usage_kept_from from config) then
        return;
    end if;

    -- Attaching takes only this lock, which lets settlements run; "partition of" would stop them.
    lock table only usage in share update exclusive mode;
    if to_regclass(name) is null then
        execute format('create table %I (like usage including constraints including generated)', name);
        execute format('alter table usage attach partition %I for values from (%L) to (%L)', name,
            first_request_id(month at time zone 'UTC'),
            first_request_id((month + interval '1 month') at time zone 'UTC'));
    end if;
end $$;
