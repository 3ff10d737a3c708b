package dev.hustings.cluster.engine;

import static java.util.Objects.requireNonNull;

import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.node.Jvm;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/**
 * A cluster of new JVMs on the loopback interface that serve the engine, with every algorithm on this JVM's class path.
 * They end when it is closed, and also if this JVM is killed.
 */
public final class LocalCluster implements AutoCloseable {
    private static final String LISTENING = "listening on ";

    /** The share of the machine's memory that the nodes' heaps may take together, unless -Xmx says otherwise. */
    private static final int PERCENT_OF_MEMORY = 70;

    /** Such a run is over before the optimising compiler has paid for itself. Without it, nodes start in half the time. */
    private static final long MOST_MESSAGES_OF_A_BRIEF_RUN = 2_000_000;

    private final List<Jvm> jvms = new ArrayList<>();
    private final List<Address> nodes = new ArrayList<>();
    private @Nullable ActorSystem<Void> system;

    private LocalCluster() {}

    /** Starts nodes for this one scenario, runs it, and stops them. Bad input is refused before any starts. */
    public static <R extends Result> Outcome<R> run(
            Scenario<R> scenario, int count, List<Path> jars, Observer observer) {
        boolean brief =
                ClusterEngine.plan(scenario).setup().bound().orElse(Long.MAX_VALUE) <= MOST_MESSAGES_OF_A_BRIEF_RUN;
        try (LocalCluster cluster = start(count, jars, brief ? List.of("-XX:TieredStopAtLevel=1") : List.of())) {
            return cluster.start(scenario, observer).await();
        }
    }

    /** Starts the nodes, with these jars added to their class path and these JVM options, and waits until each listens. */
    public static LocalCluster start(int count, List<Path> jars, List<String> options) {
        Text.inRange("the number of nodes", count, 1, ClusterEngine.MOST_NODES);
        var cluster = new LocalCluster();
        try {
            cluster.launch(count, jars, options);
            return cluster;
        } catch (RuntimeException | Error e) {
            cluster.close();
            throw e;
        }
    }

    /** Starts the scenario. A node whose process ends is missed at once. */
    public <R extends Result> ClusterRun<R> start(Scenario<R> scenario, Observer observer) {
        ClusterRun<R> run = ClusterEngine.on(requireNonNull(system), nodes).start(scenario, observer);
        for (int i = 0; i < jvms.size(); i++) {
            Address node = nodes.get(i);
            var unused = jvms.get(i)
                    .process()
                    .onExit()
                    .thenAccept(ended -> run.gone(node, "died with status " + ended.exitValue()));
        }
        return run;
    }

    /** The nodes' processes, in the order of their shares. */
    public List<ProcessHandle> processes() {
        return jvms.stream().map(jvm -> jvm.process().toHandle()).toList();
    }

    @Override
    public void close() {
        jvms.forEach(Jvm::close);
        if (system != null) {
            system.terminate();
        }
    }

    private void launch(int count, List<Path> jars, List<String> more) {
        List<String> options = new ArrayList<>(
                List.of("-XX:MaxRAMPercentage=" + PERCENT_OF_MEMORY / count, "-XX:+ExitOnOutOfMemoryError"));
        options.addAll(more);
        // Before any node starts, so that a wrong configuration is reported once.
        Nodes.requireStartable(Nodes.ANY_LOCAL_PORT);
        while (jvms.size() < count) {
            jvms.add(Jvm.start(Node.class, options, jars));
        }
        system = Nodes.startBrief(Nodes.ANY_LOCAL_PORT);
        Nodes.join(system, List.of(system.address()));
        for (Jvm jvm : jvms) {
            String line = "";
            while (!line.startsWith(LISTENING)) {
                line = jvm.readLine().orElseThrow(() -> new BadInputException("a node's JVM ended as it started"));
            }
            nodes.addAll(Nodes.parse(line.substring(LISTENING.length())));
            jvm.writeLine(system.address().toString());
            jvm.forwardLines(System.err::println);
        }
    }

    /** The main class of a node. It says where it listens, and is told whose cluster to join. */
    static final class Node {
        private Node() {}

        public static void main(String[] args) {
            var started = new CompletableFuture<ActorSystem<?>>();
            Jvm.untilParentEnds(seed -> Nodes.join(started.join(), Nodes.parse(seed)));
            try {
                ActorSystem<Void> system = Nodes.startBrief(Nodes.ANY_LOCAL_PORT);
                ClusterEngine.serve(system, Registry.installed());
                started.complete(system);
                System.out.println(LISTENING + system.address());
            } catch (RuntimeException e) {
                System.err.println("hustings: a node cannot start: " + e);
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
