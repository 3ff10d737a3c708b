package dev.hustings.files;

import dev.hustings.input.Names;

/** The engines that run one scenario once. */
public enum Engine {
    /** One Pekko actor for each processor, on real threads. */
    ACTORS,
    /** The simulator. */
    SIM,
    /** The same actors over several JVMs. The cluster module runs such a job. */
    CLUSTER;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
