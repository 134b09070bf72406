package access

import (
	"slices"
	"testing"
)

func TestGroupsGiveTheirRolesFurthestReachFirst(t *testing.T) {
	var grants []Grant
	for _, text := range []string{"team-*-users=member:*", "cn=ops,dc=example=operator", "finance=owner:a:b"} {
		grant, err := ParseGrant(text)
		if err != nil {
			t.Fatal(err)
		}
		grants = append(grants, grant)
	}
	got := Granted("n", []string{"team-acme-users", "team--users", "team-users", "finance", "Finance", "cn=ops,dc=example"}, grants)
	if want := []Principal{{"n", Operator, ""}, {"n", Owner, "a:b"}, {"n", Member, "acme"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	for _, text := range []string{"", "ops", "=operator", "ops=root", "ops=owner", "ops=operator:acme", "*=administrator", "a*b*=owner:*", "a=owner:*"} {
		if _, err := ParseGrant(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
