package dev.hustings.leadership;

import dev.hustings.outcome.Summary;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.trace.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Judges by the engine's time, so a frozen leader that has not said {@code Lost} is at fault only if its lease is. */
final class SuccessionJudge implements Judge<Notice, Reigns> {
    /** A term that was gained and not lost. Its holder may have crashed. */
    private static final class Open {
        final int holder;
        final long token;
        Duration until;
        boolean stays;
        boolean orphaned;

        Open(int holder, Notice.Gained gained) {
            this.holder = holder;
            this.token = gained.token();
            this.until = gained.until();
        }
    }

    private final Lineup lineup;
    private final Map<String, List<Open>> open = new TreeMap<>();
    private final Map<String, Reigns.Reign> latest = new TreeMap<>();
    private final List<Reigns.Reign> reigns = new ArrayList<>();
    private final NavigableMap<Long, Charter> charters = new TreeMap<>();
    private final Map<Integer, Notice.Chartered> known = new HashMap<>();
    private final BitSet started = new BitSet();
    private final BitSet retired = new BitSet();

    SuccessionJudge(Lineup lineup) {
        this.lineup = lineup;
    }

    @Override
    public Optional<Violation> observe(int position, Notice notice) {
        if (notice instanceof Notice.Gained gained) {
            return gained(position, gained);
        } else if (notice instanceof Notice.Renewed renewed) {
            return renewed(position, renewed.until());
        } else if (notice instanceof Notice.Lost lost) {
            Optional<Open> term = heldBy(position, lost.election()).filter(held -> held.token == lost.token());
            term.ifPresent(openIn(lost.election())::remove);
            return term.isPresent()
                    ? Optional.empty()
                    : broken(
                            Succession.ALTERNATION, position, "lost token " + lost.token() + ", which it did not hold");
        } else if (notice instanceof Notice.Chartered chartered) {
            known.put(position, chartered);
            Charter charter = chartered.charter();
            Charter first = charters.computeIfAbsent(charter.epoch(), epoch -> charter);
            return first.equals(charter)
                    ? Optional.empty()
                    : broken(
                            Succession.AGREEMENT,
                            position,
                            "adopted " + Values.describe(charter) + ", but another " + Values.describe(first));
        } else if (notice instanceof Notice.Stands stands) {
            started.set(position);
            retired.clear(position);
            known.remove(position);
            stands.elections().forEach(this::openIn);
            open.keySet().forEach(election -> heldBy(position, election).ifPresent(term -> term.orphaned = true));
        } else if (notice instanceof Notice.RolledBack) {
            known.remove(position);
        } else if (notice instanceof Notice.Stays stays) {
            heldBy(position, stays.election()).ifPresent(term -> term.stays = true);
        } else if (notice instanceof Notice.Retired) {
            retired.set(position);
        }
        return Optional.empty();
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        int[] live = IntStream.range(0, lineup.size())
                .filter(position -> !crashed.test(position) && !retired.get(position))
                .toArray();
        if (IntStream.of(live).noneMatch(position -> started.get(position) || lineup.isInitiator(position))) {
            return IntStream.empty();
        }
        boolean led = !charters.isEmpty() && open.keySet().stream().allMatch(election -> isLed(election, crashed));
        return IntStream.of(live).filter(position -> !led || !isInformed(position));
    }

    @Override
    public Reigns result() {
        int informed =
                (int) IntStream.range(0, lineup.size()).filter(this::isInformed).count();
        return new Reigns(reigns, informed, lineup.size());
    }

    private Optional<Violation> gained(int position, Notice.Gained gained) {
        String election = gained.election();
        String did = "gained token " + gained.token() + " of '" + election + "' at " + Summary.time(gained.at());
        boolean heldAlready = heldBy(position, election).isPresent();
        Optional<Open> rival = openIn(election).stream()
                .filter(term -> term.until.compareTo(gained.at()) > 0)
                .findFirst();
        var reign = new Reigns.Reign(election, position, lineup.id(position), gained.token(), gained.at());
        Reigns.Reign previous = latest.put(election, reign);
        reigns.add(reign);
        openIn(election).add(new Open(position, gained));
        if (heldAlready) {
            return broken(Succession.ALTERNATION, position, did + " without losing its last");
        } else if (previous != null && previous.token() >= gained.token()) {
            return broken(Succession.RISING_TOKENS, position, did + ", after token " + previous.token());
        }
        return rival.flatMap(term -> overlap(term, reign));
    }

    private Optional<Violation> renewed(int position, Duration until) {
        for (Reigns.Reign reign : latest.values()) {
            Open term = heldBy(position, reign.election()).orElse(null);
            if (term != null) {
                term.until = until;
                if (term.token != reign.token() && until.compareTo(reign.from()) > 0) {
                    return overlap(term, reign);
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Violation> overlap(Open term, Reigns.Reign successor) {
        return broken(
                Succession.NO_OVERLAP,
                term.holder,
                "holds token " + term.token + " of '" + successor.election() + "' until " + Summary.time(term.until)
                        + ", but " + lineup.describe(successor.position()) + " gained token " + successor.token()
                        + " at " + Summary.time(successor.from()));
    }

    private boolean isLed(String election, IntPredicate crashed) {
        Charter.Term term = charters.lastEntry().getValue().terms().get(election);
        return term != null
                && !crashed.test(term.holder())
                && heldBy(term.holder(), election)
                        .filter(held -> held.stays && held.token == term.token())
                        .isPresent();
    }

    private boolean isInformed(int position) {
        Notice.Chartered last = known.get(position);
        return last != null && last.seated() && last.charter().epoch() == charters.lastKey();
    }

    private Optional<Open> heldBy(int position, String election) {
        return openIn(election).stream()
                .filter(term -> term.holder == position && !term.orphaned)
                .findFirst();
    }

    private List<Open> openIn(String election) {
        return open.computeIfAbsent(election, unused -> new ArrayList<>());
    }

    private Optional<Violation> broken(String property, int position, String what) {
        return Optional.of(new Violation(property, lineup.describe(position) + " " + what));
    }
}
