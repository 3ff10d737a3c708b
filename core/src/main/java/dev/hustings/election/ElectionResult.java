package dev.hustings.election;

import dev.hustings.input.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How an election ended.
 *
 * @param leaders every id that some processor took for its leader's, ascending
 * @param seats the name of the processor that has each leader's id, except for rivals of the first
 * @param informed how many processors know a leader
 * @param undecided the names of the processors that dead links excuse from knowing one
 */
public record ElectionResult(
        List<Long> leaders, Map<Long, String> seats, int informed, int processors, List<String> undecided)
        implements Elected {

    public ElectionResult {
        leaders = List.copyOf(leaders);
        seats = Map.copyOf(seats);
        undecided = List.copyOf(undecided);
    }

    /**
     * The id of the one leader.
     *
     * @throws IllegalStateException if there is none, or more than one
     */
    public long leader() {
        if (leaders.size() != 1) {
            throw new IllegalStateException("this election has no single leader; its leaders are " + leaders);
        }
        return leaders.get(0);
    }

    @Override
    public ElectionResult election() {
        return this;
    }

    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        if (leaders.size() == 1) {
            String seat = seats.get(leader());
            lines.put("leader", "id " + leader() + (seat == null ? "" : ", processor " + seat));
        } else {
            lines.put("leaders", leaders.isEmpty() ? "none" : "ids " + Text.some(leaders, this::withSeat));
        }
        String everyone = Text.counted(processors, "processor");
        lines.put("known to", informed == processors ? "all " + everyone : Text.grouped(informed) + " of " + everyone);
        if (!undecided.isEmpty()) {
            lines.put("cut off", Text.some(undecided, name -> name));
        }
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("leaders", leaders);
        facts.put("seats", new TreeMap<>(seats));
        facts.put("informed", informed);
        facts.put("undecided", undecided);
        return facts;
    }

    private String withSeat(long id) {
        return id + (seats.containsKey(id) ? " (processor " + seats.get(id) + ")" : "");
    }
}
