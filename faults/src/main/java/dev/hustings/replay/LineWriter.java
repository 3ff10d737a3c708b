package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Setup;
import dev.hustings.input.Names;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.replay.TraceFormat.Lot;
import dev.hustings.topology.Channel;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes the lines of a trace file. {@link TraceHeader} and {@link TraceLine} read them. */
final class LineWriter implements Closeable {
    // The keys of a step are encoded once, since a trace has millions.
    private static final SerializableString NANOS = new SerializedString("nanos");
    private static final SerializableString AT = new SerializedString("at");
    private static final SerializableString ON = new SerializedString("on");
    private static final SerializableString PORT = new SerializedString("port");
    private static final SerializableString WHAT = new SerializedString("what");
    private static final SerializableString SENDS = new SerializedString("sends");
    private static final SerializableString MESSAGE = new SerializedString("message");
    private static final SerializableString STATE = new SerializedString("state");

    private final Map<Entry.Cause, String> causes = new EnumMap<>(Entry.Cause.class);
    private final JsonGenerator json;

    LineWriter(OutputStream bytes) throws IOException {
        json = TraceFormat.JSON
                .createGenerator(new BufferedOutputStream(bytes, 1 << 16))
                .setRootValueSeparator(null);
    }

    void header(Setup<?> setup) throws IOException {
        Network<?> network = setup.network();
        Topology topology = network.topology();
        json.writeStartObject();
        text("format", TraceFormat.NAME);
        json.writeNumberField("version", TraceFormat.VERSION);
        text("algorithm", network.algorithm().name());
        textsByKey("settings", network.algorithm().settings());
        if (topology instanceof StoredGraph graph) {
            text("topology", graph.toString());
            graph(graph);
        } else {
            text("topology", topology.spec());
        }
        text("ids", network.ids().toString());
        // Initiators go by the names that the reader's topology will have.
        text(
                "initiators",
                network.initiators()
                        .spec(topology instanceof StoredGraph ? topology : Topology.parse(topology.spec())));
        json.writeNumberField("seed", network.seed());
        json.writeBooleanField("forced", network.forced());
        deadLinks(setup.lineup().deadLinks());
        endLine();
    }

    void step(Entry.Step step) throws IOException {
        json.writeStartObject();
        number(NANOS, step.nanos());
        number(AT, step.position());
        text(ON, causes.computeIfAbsent(step.cause(), Names::of));
        if (step.port() >= 0) {
            number(PORT, step.port());
        }
        text(WHAT, step.subject());
        if (!step.choices().isEmpty()) {
            json.writeArrayFieldStart("choices");
            for (int choice : step.choices()) {
                json.writeNumber(choice);
            }
            json.writeEndArray();
        }
        if (!step.sends().isEmpty()) {
            json.writeFieldName(SENDS);
            json.writeStartArray();
            for (Entry.Send send : step.sends()) {
                send(send);
            }
            json.writeEndArray();
        }
        texts("outputs", step.outputs());
        text(STATE, step.state());
        endLine();
    }

    void fault(Entry.Injected fault) throws IOException {
        json.writeStartObject();
        number(NANOS, fault.nanos());
        text("fault", fault.fault());
        text("kind", fault.kind().map(Names::of).orElse(""));
        endLine();
    }

    /** The status is for those who read the file; a replay works it out afresh. */
    void end(Ending ending, long steps, Status status) throws IOException {
        json.writeStartObject();
        text("end", Names.of(ending.reason()));
        json.writeNumberField("steps", steps);
        text("outcome", status.toString());
        text("note", ending.note());
        json.writeNumberField("held", ending.held());
        texts("leftovers", ending.leftovers());
        texts("unused", ending.unused());
        endLine();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private void send(Entry.Send send) throws IOException {
        json.writeStartObject();
        number(PORT, send.port());
        text(MESSAGE, send.message());
        if (send.copies() != 1) {
            text("fate", Names.of(send.failed() ? Lot.FAILED : send.copies() == 0 ? Lot.LOST : Lot.DUPLICATED));
        }
        if (!send.arrivesAs().equals(send.message())) {
            text("arrivesAs", send.arrivesAs());
        }
        textsByKey("changes", send.changes());
        json.writeEndObject();
    }

    /** So that a replay needs no other file. The links are the two positions of each, one link after another. */
    private void graph(StoredGraph graph) throws IOException {
        List<String> nodes =
                IntStream.range(0, graph.size()).mapToObj(graph::nodeId).toList();
        List<String> labels =
                IntStream.range(0, graph.size()).mapToObj(graph::label).toList();
        json.writeObjectFieldStart("graph");
        texts("nodes", nodes);
        texts("labels", labels.equals(nodes) ? List.of() : labels);
        json.writeArrayFieldStart("links");
        for (long index = 0; index < graph.linkCount(); index++) {
            Channel link = graph.link(index);
            json.writeNumber(link.from());
            json.writeNumber(graph.receiver(link));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void deadLinks(List<Channel> dead) throws IOException {
        if (!dead.isEmpty()) {
            json.writeArrayFieldStart("dead");
            for (Channel channel : dead) {
                json.writeStartObject();
                json.writeNumberField("from", channel.from());
                number(PORT, channel.port());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private void number(SerializableString key, long value) throws IOException {
        json.writeFieldName(key);
        json.writeNumber(value);
    }

    private void text(SerializableString key, String value) throws IOException {
        if (!value.isEmpty()) {
            json.writeFieldName(key);
            json.writeString(value);
        }
    }

    private void text(String key, String value) throws IOException {
        text(new SerializedString(key), value);
    }

    private void texts(String key, List<String> values) throws IOException {
        if (!values.isEmpty()) {
            json.writeFieldName(key);
            json.writeArray(values.toArray(String[]::new), 0, values.size());
        }
    }

    private void textsByKey(String key, Map<String, String> values) throws IOException {
        if (!values.isEmpty()) {
            json.writeObjectFieldStart(key);
            for (var value : new TreeMap<>(values).entrySet()) {
                json.writeStringField(value.getKey(), value.getValue());
            }
            json.writeEndObject();
        }
    }

    private void endLine() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
