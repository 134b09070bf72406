-- Removes a parked record and returns it, or null if there is none. The caller has locked the account.
create function unpark_vX(request uuid) returns jsonb language plpgsql as $$
declare
    removed record;
begin
    delete from parked_usage p where p.id = request returning p.tenant_id, p.cost, p.record into removed;
    -- An account that was made after the record was parked has nothing set aside for it.
    update accounts set parked = greatest(0, parked - removed.cost) where tenant_id = removed.tenant_id;
    return removed.record;
end $$;
