package dev.hustings.trace;

import dev.hustings.input.Text;
import dev.hustings.problem.Lineup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Internal: tells a trace as numbered steps. */
public final class Narration {
    private final Lineup lineup;

    public Narration(Lineup lineup) {
        this.lineup = lineup;
    }

    /** One line for each entry. Steps are numbered from {@code firstNumber}; faults stand between them. */
    public List<String> lines(List<Entry> entries, long firstNumber) {
        List<String> lines = new ArrayList<>();
        long number = firstNumber;
        for (Entry entry : entries) {
            String label = entry instanceof Entry.Step ? number++ + "." : "";
            lines.add(String.format(Locale.ROOT, "%5s %s", label, tell(entry)));
        }
        return lines;
    }

    /** "processor 2 (id 9) receives Claim[id=4] from 1; sends ...". */
    public String tell(Entry entry) {
        if (!(entry instanceof Entry.Step step)) {
            return Text.oneLine("fault: " + ((Entry.Injected) entry).fault());
        }
        var clauses = new StringJoiner("; ").add(lineup.describe(step.position()) + " " + cause(step));
        step.choices().forEach(choice -> clauses.add("draws " + choice));
        step.outputs().forEach(output -> clauses.add("outputs " + output));
        step.sends().stream()
                .collect(Collectors.groupingBy(Entry.Send::message, LinkedHashMap::new, Collectors.toList()))
                .forEach((message, sends) ->
                        clauses.add("sends " + message + " to " + Text.some(sends, send -> receiver(step, send))));
        return Text.oneLine(clauses.toString());
    }

    private String cause(Entry.Step step) {
        return switch (step.cause()) {
            case START -> "starts";
            case RECEIVE -> "receives " + step.subject() + " from " + neighbour(step, step.port());
            case SEND_FAILED -> "learns that " + step.subject() + " did not reach " + neighbour(step, step.port());
            case TIMER -> "times out on " + step.subject();
            case SUSPICIONS -> "suspects " + step.subject();
            case INPUT -> "is given " + step.subject();
            case CRASH -> "crashes";
            case RESTART -> "restarts";
        };
    }

    private String receiver(Entry.Step step, Entry.Send send) {
        String fate = send.failed() ? " (fails)" : send.copies() == 0 ? " (lost)" : send.copies() > 1 ? " (twice)" : "";
        String altered = send.arrivesAs().equals(send.message()) ? "" : " (altered to " + send.arrivesAs() + ")";
        return neighbour(step, send.port()) + fate + altered;
    }

    private String neighbour(Entry.Step step, int port) {
        return lineup.topology().name(lineup.topology().neighbour(step.position(), port));
    }
}
