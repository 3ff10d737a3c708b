package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.hustings.engine.Setup;
import dev.hustings.input.Names;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The steps of a run, one by one, from the first for as long as there is room. {@code film.js} reads them. */
final class Film {
    /** The page's scripts stay quick up to this many sends. */
    private static final int MOST_SENDS = 200_000;

    private static final int NOT_DRAWN = -1;
    private static final Pattern BETWEEN_FIELDS = Pattern.compile(", ");

    record Data(Drawing network, RawValue linkChanges, RawValue steps) {}

    private final Topology topology;
    private final Drawing drawing;
    private final LinkChanges linkChanges;
    private final Map<Channel, Integer> linkNumbers = new HashMap<>();
    private final Map<String, Integer> phrases = new HashMap<>();
    private final Rows steps = new Rows(Page.MOST_BYTES);
    private long sends;

    Film(Setup<?> setup) {
        topology = setup.lineup().topology();
        drawing = Drawing.of(setup.lineup());
        List<Channel> links = Drawing.linksOf(setup.lineup());
        linkChanges = new LinkChanges(setup.lineup(), links);
        for (int number = 0; number < links.size(); number++) {
            linkNumbers.put(links.get(number), number);
            linkNumbers.put(topology.reverse(links.get(number)), number);
        }
    }

    void add(Entry.Step step, @Nullable Standing standing) {
        sends += step.sends().size();
        if (sends <= MOST_SENDS) {
            steps.add(() -> row(step, standing));
        }
    }

    void add(Entry.Injected fault, long stepsTaken) {
        linkChanges.add(fault, stepsTaken);
    }

    int stepsWithin(int bytes) {
        return steps.countWithin(bytes - Embedded.bytes(Embedded.json(firstSteps(0))));
    }

    Data data(int bytes) {
        return firstSteps(stepsWithin(bytes));
    }

    private Data firstSteps(int count) {
        return new Data(drawing, linkChanges.data(), steps.first(count));
    }

    private List<Object> row(Entry.Step step, @Nullable Standing standing) {
        int position = step.position();
        return List.of(
                step.nanos() / 1000,
                position,
                text(Names.of(step.cause())),
                step.port() < 0 ? List.of() : way(position, step.port()),
                text(step.subject()),
                text(step.state()),
                step.sends().stream().map(send -> row(position, send)).toList(),
                step.outputs().stream().map(this::text).toList(),
                step.choices(),
                standing == null ? List.of() : List.of(text(standing.text()), standing.leads()));
    }

    private List<Object> row(int position, Entry.Send send) {
        List<Object> row = new ArrayList<>(way(position, send.port()));
        row.add(send.failed() ? -1 : send.copies());
        row.add(text(send.message()));
        if (!send.arrivesAs().equals(send.message())) {
            row.add(text(send.arrivesAs()));
        }
        return row;
    }

    /** The neighbour behind a port, and the link that leads there. */
    private List<Integer> way(int position, int port) {
        return List.of(
                topology.neighbour(position, port), linkNumbers.getOrDefault(new Channel(position, port), NOT_DRAWN));
    }

    /** Few fields change in a step, so each phrase between commas is spelt out once, and later given by its number. */
    private List<Object> text(String text) {
        List<Object> pieces = new ArrayList<>();
        for (String phrase : text.isEmpty() ? new String[0] : BETWEEN_FIELDS.split(text, -1)) {
            Integer known = phrases.putIfAbsent(phrase, phrases.size());
            pieces.add(known == null ? phrase : known);
        }
        return pieces;
    }
}
