package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole run as counts, by {@link Bands band} and by slice of steps. Whenever there are too many slices, each two become
 * one. {@code overview.js} reads it.
 */
final class Overview {
    private static final int MOST_SLICES = 128;
    private static final int MOST_BYTES = 1_800_000;
    private static final int LONGEST_STATE = 1024;
    private static final int LONGEST_STANDING = 120;

    record Data(Drawing network, List<Integer> sizes, List<Integer> deadLinks, RawValue slices) {}

    /** What happened in one band during one slice. The last three counts are changes, and may be negative. */
    private static final class Cell {
        long steps;
        long sent;
        long lost;
        long inbound;
        int settled;
        int crashed;
        int lastPosition = -1;
        String lastState = "";

        @Nullable
        Standing standing;

        Cell then(Cell later) {
            steps += later.steps;
            sent += later.sent;
            lost += later.lost;
            inbound += later.inbound;
            settled += later.settled;
            crashed += later.crashed;
            if (later.steps > 0) {
                lastPosition = later.lastPosition;
                lastState = later.lastState;
            }
            standing = later.standing == null ? standing : later.standing;
            return this;
        }

        List<Object> row(int band, int longest) {
            String state = Embedded.cut(lastState, longest);
            List<Object> held = standing == null
                    ? List.of()
                    : List.of(Embedded.cut(standing.text(), Math.min(longest, LONGEST_STANDING)), standing.leads());
            return List.of(band, steps, sent, lost, inbound, settled, crashed, lastPosition, state, held);
        }
    }

    private static final class Slice {
        final Map<Integer, Cell> cells = new HashMap<>();
        long steps;
        long nanos;

        Cell cell(int band) {
            return cells.computeIfAbsent(band, unused -> new Cell());
        }

        Slice then(Slice later) {
            later.cells.forEach((band, cell) -> cells.merge(band, cell, Cell::then));
            steps += later.steps;
            nanos = later.nanos;
            return this;
        }

        List<Object> row(int longest) {
            List<List<Object>> rows = new ArrayList<>();
            cells.forEach((band, cell) -> rows.add(cell.row(band, longest)));
            return List.of(steps, nanos / 1000, rows);
        }
    }

    private final Topology topology;
    private final Bands bands;
    private final BitSet settled = new BitSet();
    private final BitSet crashed = new BitSet();
    private List<Slice> slices = new ArrayList<>(List.of(new Slice()));
    private long stepsInASlice = 1;

    Overview(Lineup lineup) {
        topology = lineup.topology();
        bands = new Bands(lineup);
    }

    void add(Entry.Step step, @Nullable Standing standing) {
        Slice slice = openSlice();
        slice.steps++;
        slice.nanos = step.nanos();
        int position = step.position();
        Cell cell = slice.cell(bands.of(position));
        cell.steps++;
        cell.lastPosition = position;
        cell.lastState = step.state();
        if (standing != null) {
            cell.standing = standing;
            cell.settled += change(settled, position, true);
        }
        if (step.cause() == Entry.Cause.RECEIVE) {
            cell.inbound--;
            cell.lost += crashed.get(position) ? 1 : 0;
        } else if (step.cause() == Entry.Cause.CRASH || step.cause() == Entry.Cause.RESTART) {
            cell.crashed += change(crashed, position, step.cause() == Entry.Cause.CRASH);
        }
        for (Entry.Send send : step.sends()) {
            int receivers = bands.of(topology.neighbour(position, send.port()));
            bands.crossed(bands.of(position), receivers);
            cell.sent++;
            cell.lost += send.copies() == 0 ? 1 : 0;
            slice.cell(receivers).inbound += send.copies();
        }
    }

    /** States are shortened until the slices fit. */
    Data data() {
        int longest = LONGEST_STATE;
        String json = rows(longest);
        while (Embedded.bytes(json) > MOST_BYTES && longest > 0) {
            longest = longest * 2 / 3;
            json = rows(longest);
        }
        return new Data(bands.drawing(), bands.sizes(), bands.deadLinks(), new RawValue(json));
    }

    private String rows(int longest) {
        return Embedded.json(slices.stream().map(slice -> slice.row(longest)).toList());
    }

    private Slice openSlice() {
        if (slices.get(slices.size() - 1).steps == stepsInASlice) {
            if (slices.size() == MOST_SLICES) {
                List<Slice> halved = new ArrayList<>();
                for (int first = 0; first < MOST_SLICES; first += 2) {
                    halved.add(slices.get(first).then(slices.get(first + 1)));
                }
                slices = halved;
                stepsInASlice *= 2;
            }
            slices.add(new Slice());
        }
        return slices.get(slices.size() - 1);
    }

    /** Sets the bit, and returns by how much that changes the number of bits set. */
    private static int change(BitSet bits, int position, boolean now) {
        boolean before = bits.get(position);
        bits.set(position, now);
        return Boolean.compare(now, before);
    }
}
