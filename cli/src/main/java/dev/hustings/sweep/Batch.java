package dev.hustings.sweep;

import dev.hustings.engine.Observer;
import dev.hustings.fuzz.Trial;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.hipparchus.stat.descriptive.StreamingStatistics;

/** The account of consecutive samples of one point. Not thread-safe. */
final class Batch {
    private final List<Measure> measures;
    private final List<StreamingStatistics> statistics;
    private final Map<Status, SweepReport.Failure> firstFailures = new EnumMap<>(Status.class);
    private int failed;

    Batch(List<Measure> measures) {
        this.measures = measures;
        this.statistics = Stream.generate(() -> StreamingStatistics.builder()
                        .sumOfLogs(false)
                        .sumOfSquares(false)
                        .build())
                .limit(measures.size())
                .toList();
    }

    void run(Trial<?> trial) {
        var meters = new Measure.Meter[measures.size()];
        Observer observer = Observer.NONE;
        for (int at = 0; at < meters.length; at++) {
            meters[at] = measures.get(at).meters().get();
            if (!meters[at].observer().equals(Observer.NONE)) {
                observer = observer.and(meters[at].observer());
            }
        }
        Outcome<?> outcome = Simulator.run(trial.scenario(), trial.scheduler(), observer);
        if (outcome.isCompleted()) {
            for (int at = 0; at < meters.length; at++) {
                statistics.get(at).addValue(meters[at].reading().applyAsDouble(outcome));
            }
        } else {
            failed++;
            firstFailures.putIfAbsent(outcome.status(), new SweepReport.Failure(trial, outcome));
        }
    }

    /** Takes in the batch that follows this one. */
    void add(Batch next) {
        for (int at = 0; at < statistics.size(); at++) {
            statistics.get(at).aggregate(next.statistics.get(at));
        }
        failed += next.failed;
        next.firstFailures.forEach(firstFailures::putIfAbsent);
    }

    Map<Status, SweepReport.Failure> firstFailures() {
        return firstFailures;
    }

    Row toRow(Point point) {
        Map<String, Spread> spreads = new LinkedHashMap<>();
        for (int at = 0; at < measures.size() && failed < point.samples(); at++) {
            StreamingStatistics seen = statistics.get(at);
            spreads.put(
                    measures.get(at).name(),
                    new Spread(seen.getSum() / seen.getN(), seen.getStandardDeviation(), seen.getMin(), seen.getMax()));
        }
        return new Row(
                point.series().name(),
                point.scenario().network().topology().toString(),
                point.processors(),
                point.deadLinks(),
                point.samples(),
                failed,
                Collections.unmodifiableMap(spreads));
    }
}
