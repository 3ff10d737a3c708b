package dev.hustings.cli;

import dev.hustings.cluster.engine.ClusterEngine;
import dev.hustings.cluster.engine.LocalCluster;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.files.Engine;
import dev.hustings.files.Job;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the cluster engine. */
final class ClusterOptions {
    private static final int DEFAULT_NODES = 3;

    @Option(
            names = "--nodes",
            paramLabel = "K",
            description = "For the cluster engine: start this many local JVMs (default 3), and stop them afterwards.")
    @Nullable
    String nodes;

    @Option(
            names = "--members",
            paramLabel = "HOST:PORT,...",
            description = "For the cluster engine: use these running nodes (see 'hustings worker').")
    @Nullable
    String members;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "With --members: where they reach this command (default: a free port on 127.0.0.1).")
    @Nullable
    String listen;

    /** The engine that was asked for, by name or by one of these options. */
    @Nullable
    String engine(@Nullable String named) {
        return named == null && isUsed() ? Engine.CLUSTER.toString() : named;
    }

    /** Runs the job on its engine, whichever that is. */
    Outcome<?> run(Job<?> job, List<Path> jars, Observer observer) {
        if (job.engine() != Engine.CLUSTER) {
            if (isUsed()) {
                throw new BadInputException("--nodes, --members and --listen are for --engine cluster");
            }
            return job.run(observer);
        }
        if (members == null) {
            if (listen != null) {
                throw new BadInputException("--listen goes with --members; local nodes use free loopback ports");
            }
            int count = nodes == null ? DEFAULT_NODES : Text.count("--nodes", nodes, 1);
            return Runs.onNewNodes(job.scenario(), count, jars, observer);
        }
        if (nodes != null) {
            throw new BadInputException("give --nodes to start nodes, or --members to use running ones, but not both");
        }
        return Runs.onMembers(job.scenario(), members, listen, observer);
    }

    private boolean isUsed() {
        return nodes != null || members != null || listen != null;
    }

    /** A class of its own, so that other engines never load Pekko's cluster. */
    private static final class Runs {
        static Outcome<?> onNewNodes(Scenario<?> scenario, int count, List<Path> jars, Observer observer) {
            return LocalCluster.run(scenario, count, jars, observer);
        }

        static Outcome<?> onMembers(Scenario<?> scenario, String members, @Nullable String listen, Observer observer) {
            List<Address> nodes = Nodes.parse(members);
            ClusterEngine.requireRunnable(scenario);
            Address own = listen == null ? Nodes.ANY_LOCAL_PORT : Addresses.parse(listen, Nodes.SYSTEM);
            if (listen == null && !nodes.stream().allMatch(Addresses::isLoopback)) {
                throw new BadInputException(
                        "members on other machines must be able to answer; add --listen with this machine's address");
            }
            ActorSystem<Void> system = Nodes.startBrief(own);
            try {
                return ClusterEngine.on(system, nodes).start(scenario, observer).await();
            } finally {
                system.terminate();
            }
        }
    }
}
