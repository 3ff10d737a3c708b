package dev.hustings.cli;

import dev.hustings.cli.options.AlgorithmOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "node",
        description =
                "Run one member of a leadership cluster until it is stopped, and print a JSON line for each event.",
        sortOptions = false,
        footerHeading = "%nExample, once for each of the three ports, with a folder each:%n",
        footer =
                "  hustings node --listen 127.0.0.1:7355 --members 127.0.0.1:7355,127.0.0.1:7356,127.0.0.1:7357 --data a")
final class NodeCommand implements Callable<Integer> {
    @Option(
            names = "--listen",
            required = true,
            paramLabel = "HOST:PORT",
            description = "This node's address. Whoever can reach it is trusted, unless TLS is set up.")
    String listen = "";

    @Option(
            names = "--members",
            required = true,
            paramLabel = "HOST:PORT,...",
            description = "Every voter, this one included. The first start needs them all; after that, a majority.")
    String members = "";

    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "This node's own folder, which it keeps across restarts.")
    String data = "";

    @Option(names = "--replace", description = "Take the seat of the store that was wiped or lost at this address.")
    boolean replace;

    @Option(names = "--election", paramLabel = "NAME", description = "The election to stand for (default: main).")
    String election = "main";

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "heartbeat, lease, margin or drift, alike on all members; formation.delay; formation.first-token.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--follow", description = "Also print a 'leader' event whenever the known leader changes.")
    boolean follow;

    @Option(names = "--metrics", paramLabel = "TIME", description = "Also print a 'metrics' event this often.")
    @Nullable
    String metrics;

    @Option(names = "--json", hidden = true)
    boolean json;

    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    CommandSpec spec;

    @Override
    public Integer call() {
        return new NodeService(this, spec.commandLine().getOut()).run();
    }
}
