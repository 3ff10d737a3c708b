package dev.hustings.outcome;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.Text;
import dev.hustings.network.Network;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A headline over labelled lines: the form in which every result is shown to people. */
public final class Summary {
    private static final int LABEL_WIDTH = 10;

    /** One line under the headline. Its label is empty if it goes on from the line above. */
    public record Line(String label, String text) {}

    private final String subject;
    private final String headline;
    private final List<Line> lines = new ArrayList<>();

    public Summary(String headline) {
        this.subject = Text.oneLine(headline);
        this.headline = subject;
    }

    /** With a headline such as "r1 on ring:8: completed". */
    public Summary(String subject, Object status) {
        this.subject = Text.oneLine(subject);
        this.headline = this.subject + ": " + status;
    }

    public static Summary of(Outcome<?> outcome) {
        Network<?> network = outcome.network();
        var summary = new Summary(network.algorithm() + " on " + network.topology(), outcome.status());
        outcome.result().summary().forEach(summary::add);
        List<String> dead = outcome.deadLinks();
        if (!dead.isEmpty()) {
            summary.add(dead.size() == 1 ? "dead link" : "dead links", Text.some(dead, link -> link));
        }
        summary.add("messages", messageLines(outcome));
        Diagnosis diagnosis = outcome.diagnosis();
        diagnosis.violation().ifPresent(violation -> summary.add("broken", violation.toString()));
        summary.add(outcome.isCompleted() ? "note" : "why", diagnosis.details());
        summary.add("assumption", diagnosis.brokenAssumptions());
        return summary.add("time", time(outcome.elapsed()) + (outcome.virtualTime() ? ", virtual" : ""))
                .add("seed", Long.toString(outcome.seed()));
    }

    /** "0.35 ms", "412 ms", "12.3 s". */
    public static String time(Duration duration) {
        double millis = duration.toNanos() / 1e6;
        if (millis >= 10_000) {
            return String.format(Locale.ROOT, "%,.1f s", millis / 1000);
        }
        return String.format(Locale.ROOT, millis < 10 ? "%.2f ms" : "%,.0f ms", millis);
    }

    public Summary add(String label, String line) {
        lines.add(new Line(label, Text.oneLine(line)));
        return this;
    }

    /** Adds the lines under one label, or nothing if there are none. */
    public Summary add(String label, List<String> several) {
        for (int i = 0; i < several.size(); i++) {
            add(i == 0 ? label : "", several.get(i));
        }
        return this;
    }

    /** The headline without its status. */
    public String subject() {
        return subject;
    }

    public List<Line> lines() {
        return List.copyOf(lines);
    }

    @Override
    public String toString() {
        var text = new StringBuilder(headline);
        for (Line line : lines) {
            String padding = " ".repeat(Math.max(0, LABEL_WIDTH - line.label().length()) + 1);
            text.append("\n  ").append(line.label()).append(padding).append(line.text());
        }
        return text.toString();
    }

    private static List<String> messageLines(Outcome<?> outcome) {
        Traffic traffic = outcome.traffic();
        String bound = outcome.network()
                .algorithm()
                .bound()
                .map(known -> " of at most " + Text.grouped(outcome.bound().orElseThrow()) + " (the bound, "
                        + known.formula() + ")")
                .orElse("");
        List<String> lines = new ArrayList<>(List.of(Text.grouped(traffic.messages()) + bound));
        if (traffic.messages() > 0) {
            lines.add(nonZero(traffic.byType()));
        }
        Map<String, Long> fates = new LinkedHashMap<>();
        fates.put("lost", traffic.lost());
        fates.put("held", traffic.held());
        fates.put("duplicated", traffic.duplicated());
        fates.put("in flight", traffic.inFlight());
        fates.put(traffic.failedSends() == 1 ? "failed send" : "failed sends", traffic.failedSends());
        fates.put(traffic.heartbeats() == 1 ? "heartbeat" : "heartbeats", traffic.heartbeats());
        if (!nonZero(fates).isEmpty()) {
            lines.add(Text.grouped(traffic.delivered()) + " delivered, " + nonZero(fates));
        }
        return lines;
    }

    private static String nonZero(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .filter(count -> count.getValue() != 0)
                .map(count -> Text.grouped(count.getValue()) + " " + count.getKey())
                .collect(joining(", "));
    }
}
