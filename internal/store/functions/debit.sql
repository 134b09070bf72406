-- Takes a request's cost from the balance. What the balance can't cover becomes arrears.
-- The caller has locked the account.
create function debit_vX(tenant text, request uuid, cost bigint) returns void language plpgsql as $$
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
