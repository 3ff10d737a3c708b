package dev.hustings.benchmarks;

import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.engine.ClusterEngine;
import dev.hustings.cluster.node.Nodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** What the survey's routes run on. Each part starts when it is first asked for, and lasts as long as the JVM. */
final class SurveyRig {
    private static final int NODES = 2;

    private final Path folder;
    private @Nullable Host host;
    private @Nullable ClusterEngine cluster;

    SurveyRig() throws IOException {
        folder = Files.createTempDirectory("survey");
        folder.toFile().deleteOnExit();
    }

    Path file(String name) {
        Path file = folder.resolve(name);
        file.toFile().deleteOnExit();
        return file;
    }

    Host host() {
        if (host == null) {
            host = new Host();
        }
        return host;
    }

    /** The nodes talk over loopback sockets, but share this JVM, so that their threads are timed and their code warm. */
    ClusterEngine cluster() {
        if (cluster == null) {
            ActorSystem<Void> conductor = Nodes.startBrief(Nodes.ANY_LOCAL_PORT);
            Nodes.join(conductor, List.of(conductor.address()));
            List<Address> nodes = new ArrayList<>();
            while (nodes.size() < NODES) {
                ActorSystem<Void> node = Nodes.startBrief(Nodes.ANY_LOCAL_PORT);
                Nodes.join(node, List.of(conductor.address()));
                ClusterEngine.serve(node, Registry.installed());
                nodes.add(node.address());
            }
            cluster = ClusterEngine.on(conductor, nodes);
        }
        return cluster;
    }
}
