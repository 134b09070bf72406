// Package access says who may do what in the management API and the console.
// It imports nothing else of Saltgate, and does no I/O.
package access

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Role is a set of rights.
type Role string

// The roles.
const (
	Administrator Role = "administrator" // everything
	Operator      Role = "operator"      // reads everything, and changes nothing
	Owner         Role = "owner"         // one tenant's keys, usage and bills
	Member        Role = "member"        // that tenant's models, usage and playground
)

// Roles are in the order of their reach.
var Roles = []Role{Administrator, Operator, Owner, Member}

// Principal is somebody who has shown a credential.
type Principal struct {
	Name   string `json:"name"`
	Role   Role   `json:"role" enum:"administrator,operator,owner,member"`
	Tenant string `json:"tenant" doc:"Of an owner or a member."`
}

// RunsFleet reports whether the principal sees every tenant.
func (p Principal) RunsFleet() bool { return p.Role == Administrator || p.Role == Operator }

// Validate refuses a role that is unknown, or that lacks its tenant or has one in vain.
func (p Principal) Validate() error {
	if !slices.Contains(Roles, p.Role) {
		return fmt.Errorf("role %.40q is not one of administrator, operator, owner, member", p.Role)
	}
	if p.RunsFleet() != (p.Tenant == "") {
		return fmt.Errorf("an owner or a member needs a tenant, and no other role has one")
	}
	return nil
}

// Session is a sign-in to the console.
type Session struct {
	ID string `json:"id"`
	Principal
	Source    string    `json:"source" enum:"token,oidc,link" doc:"A link is a sign-in that has yet to be used."`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
}

// The sources of a session.
const FromToken, FromOIDC, FromLink = "token", "oidc", "link"

// Grant gives the members of an identity provider's group a role. A * in Group stands for the tenant.
type Grant struct {
	Group  string
	Role   Role
	Tenant string
}

// ParseGrant reads GROUP=ROLE or GROUP=ROLE:TENANT.
func ParseGrant(text string) (Grant, error) {
	at := strings.LastIndexByte(text, '=') // a directory's group names hold the sign too
	role, tenant, _ := strings.Cut(text[at+1:], ":")
	if at < 1 {
		return Grant{}, fmt.Errorf("%.200q is not GROUP=ROLE or GROUP=ROLE:TENANT", text)
	}
	g := Grant{text[:at], Role(role), tenant}
	if stars := strings.Count(g.Group, "*"); stars > 1 || (stars == 1) != (tenant == "*") {
		return g, fmt.Errorf("%.200q must have one * in its group and * as its tenant, or neither", text)
	}
	return g, Principal{Role: g.Role, Tenant: tenant}.Validate()
}

// Granted returns what some groups are granted, furthest reach first, and otherwise in the order of the grants.
func Granted(name string, groups []string, grants []Grant) (granted []Principal) {
	for _, g := range grants {
		prefix, suffix, wild := strings.Cut(g.Group, "*")
		for _, group := range groups {
			rest, starts := strings.CutPrefix(group, prefix)
			if tenant, ends := strings.CutSuffix(rest, suffix); wild && starts && ends && tenant != "" {
				granted = append(granted, Principal{name, g.Role, tenant})
			} else if !wild && group == g.Group {
				granted = append(granted, Principal{name, g.Role, g.Tenant})
			}
		}
	}
	slices.SortStableFunc(granted, func(a, b Principal) int { return slices.Index(Roles, a.Role) - slices.Index(Roles, b.Role) })
	return granted
}
