package catalog

import "guard/internal/args"

const (
	clearsApp    resets = "clear an app's data on the device"
	erasesDevice resets = "erase the device with all its data"
)

var devicePrograms = []program{
	// Android.
	{names: "adb", flags: "-s= -t= -H= -P= -L= -d -e", does: when{{"uninstall !-k", clearsApp}}, subs: []program{
		{names: "shell exec-out", style: args.Leading, does: remoteRun{kind: "device", via: asShellLine, host: "-s"}, subs: []program{
			{names: "cmd", subs: []program{{names: "package", does: sameAs("pm")}}},
		}},
	}},
	{names: "pm", flags: "--user=", does: when{
		{"clear !--cache-only, uninstall !-k", clearsApp}, {"remove-user", erasesDevice},
	}},
	{names: "run-as", style: args.Leading, does: wraps{skip: 1}},
	{names: "recovery", does: when{{"--wipe_data", erasesDevice}}},
	{names: "fastboot", flags: "-s= --slot=", does: when{
		{"-w, erase|format|flash|flashall|update|wipe-super|delete-logical-partition", erasesDevice},
		{"flashing|oem unlock|lock", erasesDevice},
	}},
	{names: "heimdall", does: when{{"flash", erasesDevice}}},
	{names: "emulator", style: args.Whole, flags: "-wipe-data", does: when{{"-wipe-data", erasesDevice}}},
	{names: "avdmanager", does: when{{"delete avd", erasesDevice}}},

	// Apple.
	{names: "simctl", flags: "--set=", does: when{
		{"delete unavailable", nil}, {"erase|delete", erasesDevice}, {"uninstall, keychain * reset", clearsApp},
	}},
	{names: "devicectl", does: when{{"device uninstall", clearsApp}}},
	{names: "idb", does: when{{"erase|delete|delete-all", erasesDevice}, {"uninstall|clear-keychain", clearsApp}}},
	{names: "ideviceinstaller", does: when{{"uninstall, -U|--uninstall", clearsApp}}},
	{names: "ios-deploy", does: when{{"-r|--uninstall|-9|--uninstall_only", clearsApp}}},
	{names: "idevicerestore", flags: "-n|--no-action", dryRun: "-n", does: erasesDevice},
	{names: "idevicebackup idevicebackup2 cfgutil", does: when{{"restore|erase", erasesDevice}}},
	{names: "altool", does: when{{"--upload-app|--upload-package", submitsApp}}},

	// Either.
	{names: "fastlane", launcher: true, does: when{
		{"match nuke, run match_nuke", destroys("revoke the team's certificates and profiles")},
		{"snapshot reset_simulators, run reset_simulator_contents", erasesDevice},
		{"deliver|supply init|download_*|generate_summary, supply --validate_only", nil},
		{"deliver|supply, pilot upload|distribute, run deliver|supply|pilot|upload_to_*store|upload_to_testflight", submitsApp},
		{"spaceauth", revealsSecret{}},
	}},
	{names: "eas eas-cli", does: nounVerb{
		shows:  "env get, env list --include-sensitive",
		routes: []program{{names: "submit $, build submit, build --auto-submit*", does: submitsApp}},
	}},
	{names: "maestro", flags: "--device|--udid=", does: when{{"clear-state", clearsApp}}},
	{names: "appcenter shorebird", does: nounVerb{}},

	// Boards.
	{names: "esptool esptool.py", flags: "-p|--port= -b|--baud= -c|--chip=", does: when{{"erase*", erasesDevice}}},
	{names: "st-flash", does: when{{"erase", erasesDevice}}},
}
