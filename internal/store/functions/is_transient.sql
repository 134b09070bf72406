-- Whether an error says that Postgres can't work just now, and nothing of the values that it was given:
-- a broken connection, a read-only server, a deadlock, a lack of resources or of a lock, a shutdown, a failing disk.
create function is_transient_vX(state text) returns boolean language sql immutable
return left(state, 2) in ('08', '25', '40', '53', '57', '58') or state = '55P03';
