package dev.hustings.sweep;

import dev.hustings.outcome.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/**
 * Spreads one sweep over threads. A point's samples are cut into batches by their number alone, and the batches are
 * added up in order, so that not even rounding depends on the threads. Threads go on to the next point without waiting
 * for each other.
 */
final class Sampler {
    private static final int BATCHES_A_POINT = 128;
    private static final int BATCHES_AHEAD = 8192;
    private static final long PATIENCE_MILLIS = 50;

    /** More than the simulator needs for a processor of any algorithm that ships and sends O(n log n) messages. */
    private static final long HEAP_BYTES_EACH = 1000;

    private record Submitted(Point point, List<Future<Batch>> batches) {
        boolean isDone() {
            return batches.stream().allMatch(Future::isDone);
        }
    }

    private final Sweep sweep;
    private final List<Point> points;
    private final Monitor monitor;
    private final LongAdder done = new LongAdder();
    private final Deque<Submitted> submitted = new ArrayDeque<>();
    private final List<Row> rows = new ArrayList<>();
    private final Map<Status, SweepReport.Failure> failures = new EnumMap<>(Status.class);
    private int batchesAhead;
    private volatile boolean ended;

    Sampler(Sweep sweep, List<Point> points, Monitor monitor) {
        this.sweep = sweep;
        this.points = points;
        this.monitor = monitor;
    }

    SweepReport run() {
        monitor.started(
                points.stream()
                        .mapToLong(point -> (long) point.processors() * point.samples())
                        .sum(),
                done::sum);
        ExecutorService pool = Executors.newFixedThreadPool(threads(), Sampler::daemon);
        try {
            Iterator<Point> unsubmitted = points.iterator();
            while (unsubmitted.hasNext() || !submitted.isEmpty()) {
                while (unsubmitted.hasNext() && batchesAhead < BATCHES_AHEAD) {
                    submit(unsubmitted.next(), pool);
                }
                if (!await(submitted.element())) {
                    // Quick points may have passed a slow one. Take them now, since the end cuts batches short.
                    submitted.stream().filter(Submitted::isDone).forEach(this::finish);
                    break;
                }
                finish(submitted.remove());
            }
        } finally {
            ended = true;
            pool.shutdownNow();
        }
        return SweepReport.of(sweep, rows, points.size(), failures);
    }

    /** Fewer than were asked for, if that many of the largest network would not fit the heap together. */
    private int threads() {
        long largest = points.get(points.size() - 1).processors();
        long fitting = Runtime.getRuntime().maxMemory() / (largest * HEAP_BYTES_EACH);
        return (int) Math.max(1, Math.min(sweep.threads(), fitting));
    }

    private void submit(Point point, ExecutorService pool) {
        int batches = Math.min(point.samples(), BATCHES_A_POINT);
        List<Future<Batch>> futures = new ArrayList<>();
        for (long batch = 0; batch < batches; batch++) {
            int from = (int) (batch * point.samples() / batches);
            int to = (int) ((batch + 1) * point.samples() / batches);
            futures.add(pool.submit(() -> sample(point, from, to)));
        }
        submitted.add(new Submitted(point, futures));
        batchesAhead += batches;
    }

    private Batch sample(Point point, int from, int to) {
        var batch = new Batch(sweep.measures());
        for (int number = from; number < to && !ended; number++) {
            batch.run(point.sample(number));
            done.add(point.processors());
        }
        return batch;
    }

    /** False if the sweep was stopped first. */
    private boolean await(Submitted next) {
        for (Future<Batch> batch : next.batches()) {
            do {
                if (monitor.wantsToStop() || Thread.currentThread().isInterrupted()) {
                    return false;
                }
            } while (poll(batch).isEmpty());
        }
        return true;
    }

    private void finish(Submitted complete) {
        var all = new Batch(sweep.measures());
        complete.batches().forEach(batch -> all.add(poll(batch).orElseThrow()));
        batchesAhead -= complete.batches().size();
        Row row = all.toRow(complete.point());
        rows.add(row);
        all.firstFailures().forEach(failures::putIfAbsent);
        monitor.finished(row);
    }

    /** Empty if the batch is still running after a short wait. Throws what the batch threw. */
    private static Optional<Batch> poll(Future<Batch> batch) {
        try {
            return Optional.of(batch.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException stillRunning) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }

    /** A sweep that is stopped does not wait for the runs that are under way. */
    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "hustings-sweep");
        thread.setDaemon(true);
        return thread;
    }
}
