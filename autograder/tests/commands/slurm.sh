#!/usr/bin/env bash
# Starts a one-node Slurm on loopback, runs slurm.py against it, and stops it again.
# Run it as root, after `./warplab test` and `apt-get install munge slurmctld slurmd slurm-client`.
set -euo pipefail
cluster=$(mktemp -d)
chmod 755 "$cluster"
daemons=()
stop() {
    [[ $? == 0 ]] || tail -n 20 "$cluster"/*.log >&2
    kill "${daemons[@]}" || true
    wait
    rm -rf "$cluster"
}
trap stop EXIT

mkdir "$cluster"/{state,spool}
mungekey --create --keyfile="$cluster/key"
munged --foreground --force --key-file="$cluster/key" --socket="$cluster/munge" --pid-file="$cluster/munge.pid" \
    --seed-file="$cluster/seed" &>"$cluster/munge.log" &
daemons+=($!)

export SLURM_CONF=$cluster/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$cluster/munge
SlurmUser=root
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4096
PartitionName=trial Nodes=localhost Default=YES Hidden=YES State=UP
END

# Each daemon listens on the address of its host's name, so they get a name of their own: localhost.
for daemon in slurmctld slurmd; do
    unshare --uts sh -c "hostname localhost && exec $daemon -D" &>"$cluster/$daemon.log" &
    daemons+=($!)
done
timeout 60 sh -c 'until sinfo --all --noheader --states=idle --format=%N 2>/dev/null | grep -q .; do sleep 1; done'

python3 -B "$(dirname "${BASH_SOURCE[0]}")/slurm.py"
