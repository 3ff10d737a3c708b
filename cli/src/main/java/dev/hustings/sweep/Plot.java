package dev.hustings.sweep;

import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Curves over one pair of axes. Nothing is drawn, and no drawing library loaded, until it is written. */
public record Plot(String title, Axis x, Axis y, List<Curve> curves) {
    private static final int POINTS_ON_A_FIT = 60;

    /** One axis, on which each doubling takes the same room if it is logarithmic. */
    public record Axis(String title, boolean logarithmic) {
        public static final Axis PROCESSORS = new Axis("processors, n", true);

        public static Axis linear(String title) {
            return new Axis(title, false);
        }
    }

    public record Dot(double x, double y) {}

    /** Measured dots, and a line that goes through them or is fitted to them. */
    public record Curve(String name, List<Dot> dots, List<Dot> line) {
        /** One dot for each row in which a run completed, joined by a line. */
        public static Curve of(String name, List<Row> rows, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
            List<Dot> dots = rows.stream()
                    .filter(row -> row.completed() > 0)
                    .map(row -> new Dot(x.applyAsDouble(row), y.applyAsDouble(row)))
                    .toList();
            return new Curve(name, dots, dots);
        }

        private Curve along(Fit fit) {
            double first = Collections.min(fit.sizes());
            double ratio = Collections.max(fit.sizes()) / first;
            // XChart takes its ticks from points that are evenly spaced, so these must not be.
            return new Curve(
                    name,
                    dots,
                    IntStream.rangeClosed(0, POINTS_ON_A_FIT)
                            .mapToDouble(step ->
                                    first * Math.pow(ratio, Math.pow((double) step / POINTS_ON_A_FIT, 1.5)))
                            .mapToObj(size -> new Dot(size, fit.at(size) / size))
                            .toList());
        }
    }

    /** A curve for each series, against the number of processors. */
    public static Plot bySize(String title, Axis y, SweepReport report, ToDoubleFunction<Row> figure) {
        return new Plot(
                title,
                Axis.PROCESSORS,
                y,
                report.bySeries().entrySet().stream()
                        .map(series -> Curve.of(series.getKey(), series.getValue(), Row::processors, figure))
                        .toList());
    }

    /**
     * The mean of messages a processor, on which n log n is a straight line, with each fit that is shown to be adequate.
     * A sweep of one size is drawn against its dead links.
     */
    public static Plot ofMeans(SweepReport report) {
        Plot means = of("Mean messages, without declarations", report, Spread::mean);
        List<Curve> curves = new ArrayList<>();
        for (Curve curve : means.curves) {
            Fit fit = report.fits().get(curve.name());
            curves.add(fit != null && fit.adequate().orElse(false) ? curve.along(fit) : curve);
        }
        return new Plot(means.title, means.x, means.y, curves);
    }

    /** The deviation of one run, as in the thesis's figures 6 and 7. */
    public static Plot ofDeviations(SweepReport report) {
        return of("Standard deviation of one run", report, Spread::deviation);
    }

    /** Refuses a path that is not a PNG file or cannot be written, and a Java that cannot draw. */
    public static void requireWritable(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new BadInputException(file + ": a plot is a PNG image; end its name in .png");
        }
        UserFiles.requireWritable(file);
        Charts.requireFonts();
    }

    public void write(Path png) {
        Charts.write(this, png);
    }

    private static Plot of(String title, SweepReport report, ToDoubleFunction<Spread> figure) {
        Axis y = Axis.linear("messages / n");
        ToDoubleFunction<Row> each = row -> figure.applyAsDouble(row.messages()) / row.processors();
        List<Row> rows = report.rows();
        if (rows.stream().map(Row::topology).distinct().count() != 1
                || rows.stream().allMatch(row -> row.deadLinks() == 0)) {
            return bySize(title, y, report, each);
        }
        Map<String, List<Row>> apartFromDeadLinks = rows.stream()
                .sorted(Comparator.comparingInt(Row::deadLinks))
                .collect(Collectors.groupingBy(
                        row -> row.series().replaceFirst(" dead=\\S+$", ""), LinkedHashMap::new, Collectors.toList()));
        return new Plot(
                title + ", on " + rows.get(0).topology(),
                Axis.linear("dead links"),
                y,
                apartFromDeadLinks.entrySet().stream()
                        .map(series -> Curve.of(series.getKey(), series.getValue(), Row::deadLinks, each))
                        .toList());
    }
}
