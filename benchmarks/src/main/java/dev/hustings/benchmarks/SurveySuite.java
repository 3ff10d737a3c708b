package dev.hustings.benchmarks;

import dev.hustings.algorithm.Registry;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.ring.Rings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slf4j.LoggerFactory;

/**
 * Every algorithm on every route, ranked by the time for a message and by its growth. A star marks a figure that is more
 * than three times the best in its column.
 *
 * <p>Arguments, or the property {@code survey} with commas between them, narrow it: names of algorithms and of routes,
 * {@code seconds=S} for the time spent on a row, and {@code times=K} for runs with K times the messages.
 */
final class SurveySuite {
    private static final double MARKED = 3;
    private static final int SMALL_CHECK = 100;
    private static final int RANKED = 15;
    private static final int TURNS = 3;

    private final List<SurveySubject> subjects = new ArrayList<>();
    private final List<SurveyRoute> routes = new ArrayList<>();

    private final List<SurveyRow> rows = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private Duration timePerRow = Duration.ofMillis(300);
    private double times = 1;

    private SurveySuite(List<String> arguments) {
        Registry registry = Registry.installed();
        for (String argument : arguments) {
            Optional<SurveyRoute> route = SurveyRoute.ALL.stream()
                    .filter(candidate -> candidate.name().equals(argument))
                    .findAny();
            if (argument.startsWith("seconds=")) {
                timePerRow = Duration.ofMillis(Math.round(1000 * valueOf(argument)));
            } else if (argument.startsWith("times=")) {
                times = valueOf(argument);
            } else {
                route.ifPresentOrElse(routes::add, () -> subjects.add(SurveySubject.of(registry.find(argument))));
            }
        }
        if (subjects.isEmpty()) {
            registry.all().forEach(algorithm -> subjects.add(SurveySubject.of(algorithm)));
        }
        if (routes.isEmpty()) {
            routes.addAll(SurveyRoute.ALL);
        }
    }

    static void run() throws IOException, InterruptedException {
        Object[] arguments = Text.items(System.getProperty("survey", "")).toArray();
        System.out.print(Fork.java("3g", SurveySuite.class, arguments).output());
    }

    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        try {
            new SurveySuite(List.of(args)).survey();
            System.exit(0);
        } catch (IOException | RuntimeException e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void survey() throws IOException {
        var rig = new SurveyRig();
        for (SurveyRoute route : routes) {
            long start = System.nanoTime();
            measure(route, route.open().apply(rig));
            printRoute(route, Duration.ofNanos(System.nanoTime() - start));
        }
        printRanking(
                "the dearest message, beside the best on its route", row -> row.large() / best(row, SurveyRow::large));
        printRanking(
                "the dearest start, beside the best on its route", row -> row.fixed() / best(row, SurveyRow::fixed));
        printRanking("the steepest growth in the time for a message", SurveyRow::growth);
        failures.forEach(System.out::println);
    }

    /** The algorithms take turns, so that none meets the engine's code in a state of its own. */
    private void measure(SurveyRoute route, SurveyRoute.Runner runner) throws IOException {
        Map<String, SurveyMeter> meters = new LinkedHashMap<>();
        // Starting the engine and loading its classes must not fall to whichever algorithm comes first.
        meter(route, runner, SurveySubject.of(Rings.changRoberts())).runFor(timePerRow);
        for (int turn = 0; turn < TURNS; turn++) {
            for (SurveySubject subject : subjects) {
                String name = subject.algorithm().name();
                try {
                    if (turn == 0) {
                        meters.put(name, meter(route, runner, subject));
                    }
                    if (meters.containsKey(name)) {
                        meters.get(name).runFor(timePerRow.dividedBy(TURNS));
                    }
                } catch (IllegalStateException | BadInputException e) {
                    failures.add("survey: " + name + " failed on " + route.name() + ": " + e.getMessage());
                    meters.remove(name);
                }
            }
        }
        meters.forEach((name, meter) -> rows.add(meter.row(route.name(), name)));
    }

    private SurveyMeter meter(SurveyRoute route, SurveyRoute.Runner runner, SurveySubject subject) throws IOException {
        int wanted = (int) (times * route.large());
        boolean checks = route.name().equals(SurveyRoute.CHECKER);
        int large = checks ? wanted : (int) Math.min(wanted, subject.messagesAt(subject.scaleFor(wanted)));
        List<SurveyRoute.Run> sizes = new ArrayList<>();
        for (int messages : new int[] {0, large / 10, large}) {
            sizes.add(
                    checks
                            ? runner.prepare(subject.underChecker(), Math.max(SMALL_CHECK, messages))
                            : runner.prepare(subject.at(subject.scaleFor(messages)), messages));
        }
        return new SurveyMeter(sizes);
    }

    private void printRoute(SurveyRoute route, Duration took) {
        System.out.printf(
                Locale.ROOT,
                "%nsurvey: %-13s %11s  %10s  %10s  %6s %9s   (%d s)%n",
                route.name(),
                "small, us",
                "usual, ns",
                "large, ns",
                "growth",
                route.name().equals(SurveyRoute.CHECKER) ? "states" : "messages",
                took.toSeconds());
        rows.stream()
                .filter(row -> row.route().equals(route.name()))
                .sorted(Comparator.comparingDouble(SurveyRow::large))
                .forEach(row -> System.out.printf(
                        Locale.ROOT,
                        "  %-19s %12s %11s %11s %6s %,9.0f%n",
                        row.algorithm(),
                        cell(row, small -> small.fixed() / 1000),
                        cell(row, SurveyRow::usual),
                        cell(row, SurveyRow::large),
                        Double.isNaN(row.growth()) ? "-" : String.format(Locale.ROOT, "%.1f", row.growth()),
                        row.messages()));
    }

    private void printRanking(String title, ToDoubleFunction<SurveyRow> ratio) {
        System.out.printf("%nsurvey: %s%n", title);
        rows.stream()
                .filter(row -> !Double.isNaN(ratio.applyAsDouble(row)))
                .sorted(Comparator.comparingDouble(ratio).reversed())
                .limit(RANKED)
                .forEach(row -> System.out.printf(
                        Locale.ROOT, "  %-19s %-13s %6.1fx%n", row.algorithm(), row.route(), ratio.applyAsDouble(row)));
    }

    private String cell(SurveyRow row, ToDoubleFunction<SurveyRow> column) {
        double figure = column.applyAsDouble(row);
        return Double.isNaN(figure)
                ? "- "
                : String.format(Locale.ROOT, "%,.0f%s", figure, figure > MARKED * best(row, column) ? "*" : " ");
    }

    private double best(SurveyRow beside, ToDoubleFunction<SurveyRow> column) {
        return rows.stream()
                .filter(row -> row.route().equals(beside.route()))
                .mapToDouble(column)
                .filter(figure -> !Double.isNaN(figure))
                .min()
                .orElse(Double.NaN);
    }

    private static double valueOf(String argument) {
        return Double.parseDouble(argument.substring(argument.indexOf('=') + 1));
    }
}
