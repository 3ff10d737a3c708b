package dev.hustings.cli;

import dev.hustings.algorithm.Registry;
import dev.hustings.cli.options.AlgorithmOptions;
import dev.hustings.cluster.engine.ClusterEngine;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.node.Nodes;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "worker",
        description = "Run a node that 'hustings run --members' can place processors on, until it is stopped.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings worker --listen 127.0.0.1:7355",
            "  hustings worker --listen 127.0.0.1:7356 --members 127.0.0.1:7355",
            "  hustings run r1 --topology ring:1000 --members 127.0.0.1:7355,127.0.0.1:7356"
        })
final class WorkerCommand implements Callable<Integer> {
    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Where to listen (default: a free port on 127.0.0.1). Whoever can reach it can start runs.")
    String listen = "127.0.0.1:0";

    @Option(
            names = "--members",
            paramLabel = "HOST:PORT,...",
            description = "Seed nodes of the Pekko Cluster to join (default: found one).")
    @Nullable
    String members;

    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    CommandSpec spec;

    @Override
    public Integer call() {
        Service.run(this, spec.commandLine().getOut());
        return 0;
    }

    /** A class of its own, so that other commands never load Pekko's cluster. */
    private static final class Service {
        static void run(WorkerCommand command, PrintWriter out) {
            Registry registry = command.algorithms.registry();
            List<Address> seeds = Nodes.parse(Objects.requireNonNullElse(command.members, ""));
            ActorSystem<Void> system = Nodes.start(Addresses.parse(command.listen, Nodes.SYSTEM));
            ClusterEngine.serve(system, registry);
            Nodes.join(system, seeds.isEmpty() ? List.of(system.address()) : seeds);
            out.println("listening on " + Addresses.text(system.address()));
            out.flush();
            system.getWhenTerminated().toCompletableFuture().join();
        }
    }
}
