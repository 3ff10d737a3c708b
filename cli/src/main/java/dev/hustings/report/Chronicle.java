package dev.hustings.report;

import dev.hustings.algorithm.Bound;
import dev.hustings.engine.Setup;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Lineup;
import dev.hustings.trace.Entry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** All that a report keeps of a run while it goes on. Each part has a limit of its own. */
final class Chronicle {
    /** The most processors that are drawn one by one. */
    private static final int MOST_FILMED = 1024;

    private static final int MOST_TYPES = 40;
    private static final int LONGEST_NAME = 100;

    /** The messages of a run, against its bound if it has one. */
    private record Messages(
            long total, Map<String, Long> byType, @Nullable Long bound, String formula) {}

    private final Lineup lineup;
    private final Overview overview;
    private final Breach breach;
    private final Marks marks = new Marks();
    private final @Nullable Film film;

    /** From outputs whose step is still to be recorded. On a cluster, several steps can be under way. */
    private final Map<Integer, Standing> standings = new HashMap<>();

    private long steps;

    Chronicle(Setup<?> setup, LongSupplier messages) {
        lineup = setup.lineup();
        overview = new Overview(lineup);
        breach = new Breach(setup, messages);
        film = lineup.size() <= MOST_FILMED ? new Film(setup) : null;
    }

    void output(int position, Object output) {
        breach.output(position, output);
        Standing.of(output, position, lineup).ifPresent(standing -> {
            standings.put(position, standing);
            if (standing.changesView()) {
                marks.viewChange(steps + 1, position, lineup.describe(position) + ": " + standing.text());
            }
        });
    }

    void violated() {
        breach.violated();
    }

    void record(Entry entry) {
        if (entry instanceof Entry.Step step) {
            steps++;
            Standing standing = standings.remove(step.position());
            overview.add(step, standing);
            breach.add(step, steps);
            if (film != null) {
                film.add(step, standing);
            }
        } else if (entry instanceof Entry.Injected fault) {
            marks.fault(steps, fault.fault());
            if (film != null) {
                film.add(fault, steps);
            }
        }
    }

    /** The JSON that the page's scripts read, in at most {@code room} bytes. Steps get the room that is left over. */
    String data(Account heading, Outcome<?> outcome, int room) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("version", 1);
        data.put("heading", heading);
        data.put("run", Account.of(outcome));
        data.put("steps", steps);
        data.put("messages", messages(outcome));
        data.put("marks", marks.data());
        data.put("breach", outcome.diagnosis().violation().map(breach::locate).orElse(null));
        if (film == null || film.stepsWithin(roomBeside(data, room)) < steps) {
            data.put("overview", overview.data());
        }
        if (film != null) {
            data.put("film", film.data(roomBeside(data, room)));
        }
        return Embedded.json(data);
    }

    private static int roomBeside(Object data, int room) {
        return room - Embedded.bytes(Embedded.json(data));
    }

    private static Messages messages(Outcome<?> outcome) {
        Map<String, Long> byType = new LinkedHashMap<>();
        outcome.traffic()
                .byType()
                .forEach((type, count) -> byType.merge(
                        byType.size() < MOST_TYPES ? Embedded.cut(type, LONGEST_NAME) : "other types",
                        count,
                        Long::sum));
        String formula =
                outcome.network().algorithm().bound().map(Bound::formula).orElse("");
        return new Messages(
                outcome.traffic().messages(),
                byType,
                outcome.bound().isPresent() ? outcome.bound().getAsLong() : null,
                Embedded.cut(formula, LONGEST_NAME));
    }
}
