-- The latest hour that may have been summed into fleet_hourly. Whoever changes usage_hourly for it, or for an earlier
-- one, lists that hour in fleet_stale. Hours are summed when two hours old, so the margin covers a sum under way.
create function maybe_summed_vX() returns timestamptz language plpgsql stable as $$
begin
    return greatest(now() - interval '90 minutes', (select max(hour) from fleet_hourly));
end $$;
