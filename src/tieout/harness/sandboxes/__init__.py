"""Where the agent works: Docker, bubblewrap, Kubernetes or, for scripted auditors alone, a bare folder."""
