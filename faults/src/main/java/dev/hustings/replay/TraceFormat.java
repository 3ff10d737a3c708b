package dev.hustings.replay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Setup;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Channel;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a trace file, as Jackson writes and reads them: a header, then steps and faults, then an end. Keys that
 * have their usual value are left out.
 */
final class TraceFormat {
    static final String NAME = "hustings-trace";
    static final int VERSION = 1;

    private TraceFormat() {}

    static JsonMapper newMapper() {
        return JsonMapper.builder()
                .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_EMPTY, Include.ALWAYS))
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .build();
    }

    record Header(
            String format,
            int version,
            @Nullable String algorithm,
            @Nullable Map<String, String> settings,
            @Nullable String topology,
            @Nullable Graph graph,
            @Nullable String ids,
            @Nullable String initiators,
            long seed,
            boolean forced,
            @Nullable List<Channel> dead) {

        static Header of(Setup<?> setup) {
            Network<?> network = setup.network();
            Topology topology = network.topology();
            Graph graph = topology instanceof StoredGraph stored ? Graph.of(stored) : null;
            return new Header(
                    NAME,
                    VERSION,
                    network.algorithm().name(),
                    network.algorithm().settings(),
                    graph == null ? topology.spec() : topology.toString(),
                    graph,
                    network.ids().toString(),
                    network.initiators().spec(graph == null ? Topology.parse(topology.spec()) : topology),
                    network.seed(),
                    network.forced(),
                    setup.lineup().deadLinks());
        }

        <R extends Result> Setup<R> setUp(Algorithm<R> named) {
            Algorithm<R> configured = named;
            for (var setting : orEmpty(settings).entrySet()) {
                configured = configured.with(setting.getKey(), setting.getValue());
            }
            String title = required("topology", topology);
            Topology shape = graph == null ? Topology.parse(title) : graph.build(title);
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
            for (Channel channel : orEmpty(dead)) {
                Text.inRange(
                        "a dead link's port",
                        channel.port(),
                        0,
                        layout.degree(layout.requirePosition(channel.from())) - 1);
            }
            return new Setup<>(network, orEmpty(dead));
        }
    }

    /**
     * A stored graph, so that a replay needs no other file.
     *
     * @param links the two positions of each link, one link after another
     */
    record Graph(
            @Nullable List<String> nodes,
            @Nullable List<String> labels,
            @Nullable List<Integer> links) {
        static Graph of(StoredGraph graph) {
            List<String> nodes =
                    IntStream.range(0, graph.size()).mapToObj(graph::nodeId).toList();
            List<String> labels =
                    IntStream.range(0, graph.size()).mapToObj(graph::label).toList();
            List<Integer> links = LongStream.range(0, graph.linkCount())
                    .mapToObj(graph::link)
                    .flatMap(link -> Stream.of(link.from(), graph.receiver(link)))
                    .toList();
            return new Graph(nodes, labels.equals(nodes) ? null : labels, links);
        }

        StoredGraph build(String title) {
            List<String> ids = orEmpty(nodes);
            List<String> shown = labels == null ? ids : orEmpty(labels);
            List<Integer> ends = orEmpty(links);
            if (shown.size() != ids.size()
                    || ends.size() % 2 != 0
                    || Set.copyOf(ids).size() != ids.size()) {
                throw new BadInputException("a graph has distinct nodes, a label for each, and two ends for each link");
            }
            ends.forEach(end -> Text.inRange("the end of a link", end, 0, ids.size() - 1));
            GraphBuilder graph = Topology.graph(title);
            for (int position = 0; position < ids.size(); position++) {
                graph.node(ids.get(position), shown.get(position));
            }
            for (int at = 0; at < ends.size(); at += 2) {
                graph.link(ids.get(ends.get(at)), ids.get(ends.get(at + 1)));
            }
            return graph.build();
        }
    }

    record Step(
            long nanos,
            @Nullable Integer at,
            @Nullable String on,
            @Nullable Integer port,
            @Nullable String what,
            @Nullable List<Integer> choices,
            @Nullable List<Send> sends,
            @Nullable List<String> outputs,
            @Nullable String state) {

        static Step of(Entry.Step step) {
            return new Step(
                    step.nanos(),
                    step.position(),
                    Names.of(step.cause()),
                    step.port() < 0 ? null : step.port(),
                    step.subject(),
                    step.choices(),
                    step.sends().stream().map(Send::of).toList(),
                    step.outputs(),
                    step.state());
        }

        Entry toEntry() {
            return new Entry.Step(
                    nanos,
                    required("at", at),
                    Names.find("kind of step", required("on", on), Entry.Cause.class),
                    requireNonNullElse(port, -1),
                    requireNonNullElse(what, ""),
                    orEmpty(choices),
                    orEmpty(sends).stream().map(Send::toEntry).toList(),
                    orEmpty(outputs),
                    requireNonNullElse(state, ""));
        }
    }

    enum Lot {
        LOST,
        FAILED,
        DUPLICATED
    }

    record Send(
            int port,
            @Nullable String message,
            @Nullable String fate,
            @Nullable String arrivesAs,
            @Nullable Map<String, String> changes) {
        static Send of(Entry.Send send) {
            Lot lot = send.failed()
                    ? Lot.FAILED
                    : send.copies() == 0 ? Lot.LOST : send.copies() > 1 ? Lot.DUPLICATED : null;
            String altered = send.arrivesAs().equals(send.message()) ? null : send.arrivesAs();
            return new Send(send.port(), send.message(), lot == null ? null : Names.of(lot), altered, send.changes());
        }

        Entry.Send toEntry() {
            Lot lot = fate == null ? null : Names.find("fate", fate, Lot.class);
            String sent = requireNonNullElse(message, "");
            int copies = lot == null ? 1 : lot == Lot.DUPLICATED ? 2 : 0;
            return new Entry.Send(
                    port, sent, copies, lot == Lot.FAILED, requireNonNullElse(arrivesAs, sent), orEmpty(changes));
        }
    }

    record Fault(
            long nanos, @Nullable String fault, @Nullable String kind) {
        static Fault of(Entry.Injected fault) {
            return new Fault(
                    fault.nanos(), fault.fault(), fault.kind().map(Names::of).orElse(null));
        }

        Entry toEntry() {
            return new Entry.Injected(
                    nanos,
                    required("fault", fault),
                    Optional.ofNullable(kind).map(name -> Names.find("kind of fault", name, FaultKind.class)));
        }
    }

    /** {@code outcome} is for those who read the file; a replay works it out afresh. */
    record End(
            @Nullable String end,
            long steps,
            @Nullable String outcome,
            @Nullable String note,
            long held,
            @Nullable List<String> leftovers,
            @Nullable List<String> unused) {

        static End of(Ending ending, long steps, Status status) {
            return new End(
                    Names.of(ending.reason()),
                    steps,
                    status.toString(),
                    ending.note(),
                    ending.held(),
                    ending.leftovers(),
                    ending.unused());
        }

        Ending toEnding() {
            return new Ending(
                    Names.find("ending", required("end", end), Ending.Reason.class),
                    requireNonNullElse(note, ""),
                    held,
                    orEmpty(leftovers),
                    orEmpty(unused));
        }
    }

    static <T> T required(String key, @Nullable T value) {
        if (value == null) {
            throw new BadInputException("the key '" + key + "' is missing");
        }
        return value;
    }

    private static <T> List<T> orEmpty(@Nullable List<T> list) {
        if (list != null && list.contains(null)) {
            throw new BadInputException("a list holds a null");
        }
        return requireNonNullElse(list, List.of());
    }

    private static Map<String, String> orEmpty(@Nullable Map<String, String> map) {
        if (map != null && map.containsValue(null)) {
            throw new BadInputException("a value is null");
        }
        return requireNonNullElse(map, Map.of());
    }
}
