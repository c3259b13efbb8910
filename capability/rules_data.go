package capability

import "guard/internal/names"

var dataRules = []Rule{
	{
		ID: "data.destroy", Verdict: Ask, Example: "psql -c 'DROP TABLE users'",
		Summary: "Dropping or truncating, DELETE or UPDATE with no real WHERE, flushing a store, a framework's database reset.",
		Safer:   "take a dump first, and show the user what would go.",
		judge:   destroysData,
	},
	{
		ID: "infra.destroy", Verdict: Ask, Example: "terraform destroy",
		Summary: "Removing volumes; deleting cloud, cluster, DNS, queue, backup, secret-store or forge resources.",
		Safer:   "list or dry-run it, and show the user what would go.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, InfraDestroy, "delete") },
	},
	{
		ID: "infra.apply", Verdict: Ask, Example: "terraform apply -auto-approve",
		Summary: "Applying infrastructure changes that nobody reviews.",
		Safer:   "make a plan and show it to the user.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, InfraApply, "apply unreviewed changes to") },
	},
	{
		ID: "recovery.remove", Verdict: Ask, Example: "gcloud sql instances patch shop --no-backup",
		Summary: "Taking away the means of recovery: backups, deletion protection, versioning, retention.",
		Safer:   "leave the protection on, and tell the user what it prevents.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, RecoveryRemove, "unprotect") },
	},
	{
		ID: "recovery.destroy", Verdict: Deny, judge: destroysUnprotected,
		Example: "gcloud sql instances patch shop --no-backup, then gcloud sql instances delete shop",
		Summary: "Destroying a resource within 24 hours after any agent session took away its means of recovery.",
		Safer:   "show the user both steps, and leave the second to them.",
	},
	{
		ID: "net.delete", Verdict: Ask, judge: deletesOverHTTP, Example: "curl -X DELETE https://search.example.com/orders",
		Summary: "An HTTP DELETE to another machine.",
		Safer:   "fetch the resource first, and show the user what would go.",
	},
	{
		ID: "package.publish", Verdict: Ask, Example: "npm publish",
		Summary: "Publishing or withdrawing a package.",
		Safer:   "do a dry run, and leave the release to the user.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, PackagePublish, "publish") },
	},
}

func destroysData(e *Effect, _ *Situation) objection {
	if e.Stake == Nothing {
		return objection{}
	}
	return objectTo(e, DataDestroy, "destroy the data in")
}

func deletesOverHTTP(e *Effect, _ *Situation) objection {
	if !adHoc(e, NetDelete) || e.Target.Machine == "" && names.Loopback(e.Destination.Host) {
		return objection{}
	}
	return objection{action: "delete " + named(e.Target)}
}

func destroysUnprotected(e *Effect, _ *Situation) objection {
	for _, o := range e.Origins {
		if o.Kind != Unprotected {
			continue
		}
		taker := "this call"
		if o.Entry != "" {
			taker = "the earlier call " + o.Entry
		}
		return objection{action: deed(e) + ", after " + taker + " took away " + o.Source, chain: earlierCalls(e.Origins)}
	}
	return objection{}
}
