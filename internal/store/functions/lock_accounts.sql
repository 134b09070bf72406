-- Locks tenants' accounts. Whoever has locked an account owns that tenant's holds, arrears, rollups and parked
-- records. A lease, or a batch's row, is locked before any account.
create function lock_accounts_vX(tenant_ids text[]) returns void language plpgsql as $$
begin
    -- In id order: two transactions that cross would deadlock.
    perform from accounts where tenant_id = any (tenant_ids) order by tenant_id for no key update;
end $$;
