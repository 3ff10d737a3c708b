package dev.hustings.replay;

import static dev.hustings.replay.JsonLines.required;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.HeapRoom;
import dev.hustings.engine.Setup;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Channel;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first line of a trace file, as read: the network that the trace is of. */
final class TraceHeader {
    private @Nullable String format;
    private @Nullable Long version;
    private @Nullable String algorithm;
    private @Nullable String topology;
    private @Nullable String ids;
    private @Nullable String initiators;
    private Map<String, String> settings = Map.of();
    private long seed;
    private boolean forced;
    private List<Channel> dead = List.of();
    private List<String> nodes = List.of();
    private List<String> labels = List.of();
    private List<Integer> ends = List.of();

    TraceHeader(JsonLines json) throws IOException {
        if (!json.nextLine()) {
            throw new BadInputException("the file is empty");
        }
        // Another kind of file, or another version, has other keys; that is then the thing to say.
        BadInputException unknown = null;
        while (json.nextKey()) {
            if (!readKey(json)) {
                unknown = unknown == null ? json.unknownKey() : unknown;
                json.skip();
            }
        }
        if (!TraceFormat.NAME.equals(format)) {
            throw new BadInputException("this is not a Hustings trace");
        }
        if (required("version", version) != TraceFormat.VERSION) {
            throw new BadInputException("this trace has format version " + version
                    + ", but this Hustings reads version " + TraceFormat.VERSION);
        }
        if (unknown != null) {
            throw unknown;
        }
    }

    String algorithm() {
        return required("algorithm", algorithm);
    }

    <R extends Result> Setup<R> setUp(Algorithm<R> named) {
        Algorithm<R> configured = named;
        for (var setting : settings.entrySet()) {
            configured = configured.with(setting.getKey(), setting.getValue());
        }
        String title = required("topology", topology);
        Topology shape = nodes.isEmpty() ? Topology.parse(title, HeapRoom::requireForGraph) : graph(title);
        Simulation.requireRoom(shape);
        var network = new Network<>(
                configured,
                shape,
                Ids.parse(required("ids", ids)),
                Initiators.parse(required("initiators", initiators), shape),
                seed,
                forced,
                Horizon.NEVER);
        Topology layout = network.layout();
        for (Channel channel : dead) {
            Text.inRange(
                    "a dead link's port", channel.port(), 0, layout.degree(layout.requirePosition(channel.from())) - 1);
        }
        return new Setup<>(network, dead);
    }

    private boolean readKey(JsonLines json) throws IOException {
        switch (json.key()) {
            case "format" -> format = json.text();
            case "version" -> version = json.number();
            case "algorithm" -> algorithm = json.text();
            case "settings" -> settings = json.textsByKey();
            case "topology" -> topology = json.text();
            case "graph" -> readGraph(json);
            case "ids" -> ids = json.text();
            case "initiators" -> initiators = json.text();
            case "seed" -> seed = json.number();
            case "forced" -> forced = json.flag();
            case "dead" -> dead = json.list(() -> readChannel(json));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readGraph(JsonLines json) throws IOException {
        json.enterObject();
        while (json.nextKey()) {
            switch (json.key()) {
                case "nodes" -> nodes = json.list(json::text);
                case "labels" -> labels = json.list(json::text);
                case "links" -> ends = json.list(json::integer);
                default -> throw json.unknownKey();
            }
        }
    }

    private static Channel readChannel(JsonLines json) throws IOException {
        int from = 0;
        int port = 0;
        json.enterObject();
        while (json.nextKey()) {
            switch (json.key()) {
                case "from" -> from = json.integer();
                case "port" -> port = json.integer();
                default -> throw json.unknownKey();
            }
        }
        return new Channel(from, port);
    }

    private StoredGraph graph(String title) {
        List<String> shown = labels.isEmpty() ? nodes : labels;
        if (shown.size() != nodes.size() || ends.size() % 2 != 0 || new HashSet<>(nodes).size() != nodes.size()) {
            throw new BadInputException("a graph has distinct nodes, a label for each, and two ends for each link");
        }
        ends.forEach(end -> Text.inRange("the end of a link", end, 0, nodes.size() - 1));
        GraphBuilder graph = Topology.graph(title).within(HeapRoom::requireForGraph);
        for (int position = 0; position < nodes.size(); position++) {
            graph.node(nodes.get(position), shown.get(position));
        }
        for (int at = 0; at < ends.size(); at += 2) {
            graph.link(nodes.get(ends.get(at)), nodes.get(ends.get(at + 1)));
        }
        return graph.build();
    }
}
