# Values for inspect-k8s-sandbox's chart. Its network policy allows no traffic that is not listed here.
allowDomains: []
allowCIDR: []
allowEntities: []
automountServiceAccountToken: false
services:
  default:
    image: tieout-sandbox # replaced by TIEOUT_IMAGE
    runtimeClassName: gvisor
    command: [sleep, infinity]
    workingDir: /work
    resources:
      requests: {cpu: 500m, memory: 2Gi}
      limits: {cpu: "1", memory: 3Gi, ephemeral-storage: 1Gi}
    # The provider changes user with runuser, so the container starts as root, which owns the binder.
    # Every command of the agent's runs as `agent`, with no capabilities.
    securityContext:
      runAsUser: 0
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL], add: [SETUID, SETGID]}
      seccompProfile: {type: RuntimeDefault}
    volumes:
      - {name: work, emptyDir: {medium: Memory, sizeLimit: 512Mi}}
      - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 512Mi}}
      - {name: installs, emptyDir: {medium: Memory, sizeLimit: 512Mi}} # for Inspect's agent bridge
      - {name: binder, emptyDir: {medium: Memory, sizeLimit: 512Mi}}
    volumeMounts:
      - {name: work, mountPath: /work}
      - {name: tmp, mountPath: /tmp}
      - {name: installs, mountPath: /var/tmp}
      - {name: binder, mountPath: /work/binder}
