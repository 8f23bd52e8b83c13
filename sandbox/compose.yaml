# tieout replaces the image's tag with a digest of this folder's Dockerfile and lists.
services:
  default:
    image: tieout-sandbox
    x-local: true
    init: true
    user: "1000:1000"
    working_dir: /work
    network_mode: none
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Files in a tmpfs count as memory: 2 GiB for programs, and 1 GiB for files.
    mem_limit: 3g
    memswap_limit: 3g
    pids_limit: 256
    cpus: 1.0
    shm_size: 64m
    stop_grace_period: 1s
    tmpfs:
      - /work:size=512m,uid=1000,gid=1000,mode=755,exec
      - /tmp:size=512m,mode=1777,exec
      # For Inspect's agent bridge.
      - /var/tmp:size=512m,mode=1777,exec
      # Owned by root, as whom tieout files the documents. The agent can only read them.
      - /work/binder:size=512m,uid=0,gid=0,mode=755
