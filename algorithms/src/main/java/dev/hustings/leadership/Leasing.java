package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.leadership.Message.Answer;
import dev.hustings.leadership.Message.Beat;
import dev.hustings.leadership.Message.Farewell;
import dev.hustings.leadership.Message.Standing;
import dev.hustings.leadership.Message.Tenant;
import dev.hustings.leadership.Promises.Promise;
import dev.hustings.leadership.Voter.Alarm;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Timer;
import java.time.Duration;
import java.util.Optional;

/** The leases' part in one {@link Step}: the promises that the voter makes, its own lease, and the terms that rest on it. */
final class Leasing {
    /** @param leasedUntil present while its lease is valid */
    record State(Promises promises, Support support, Optional<Duration> leasedUntil, Offices offices) {
        static State after(Optional<Charter> saved) {
            return new State(Promises.FORGOTTEN, Support.NONE, Optional.empty(), Offices.after(saved));
        }
    }

    private final Timing timing;
    private final Effects<Message, Notice> effects;
    private final Seats seats;
    private final Duration now;
    private final Promises promisesBefore;
    private final Duration longestPromise;
    private Promises promises;
    private Support support;
    private Optional<Duration> leasedUntil;
    private Offices offices;
    private boolean hasNews;

    Leasing(Timing timing, State before, Duration longestPromise, Effects<Message, Notice> effects) {
        this.timing = timing;
        this.effects = effects;
        this.seats = Seats.of(effects.self());
        this.now = effects.now();
        this.promisesBefore = before.promises();
        this.longestPromise = longestPromise;
        this.promises = before.promises();
        this.support = before.support();
        this.leasedUntil = before.leasedUntil();
        this.offices = before.offices();
        // After a pause the timer may come late, and behind an answer that would hide the gap.
        if (leasedUntil.isPresent() && leasedUntil.get().compareTo(now) <= 0) {
            lapse();
        }
    }

    State state() {
        return new State(promises, support, leasedUntil, offices);
    }

    /** Whether the others should hear how it stands before the next tick. */
    boolean hasNews() {
        return hasNews;
    }

    boolean isQuarantined() {
        return promises.quarantined();
    }

    IntSet suspects() {
        return promises.suspects(seats);
    }

    void timerFired(Timer timer) {
        if (timer instanceof Promise promise) {
            promises = promises.ending(promise);
        } else if (timer == Alarm.LAPSE) {
            leasedUntil.ifPresent(until -> effects.setTimer(Alarm.LAPSE, until.minus(now)));
        } else {
            promises = promises.outOfQuarantine();
        }
    }

    void campaign(String election) {
        offices = offices.wanting(election);
    }

    /** Returns whether it led. */
    boolean resign(String election) {
        boolean led = offices.held().containsKey(election);
        offices = offices.resigning(election, effects);
        effects.output(new Notice.Resigned(election));
        return led;
    }

    void leave() {
        offices = offices.losingAll(effects);
        promises.running().forEach(effects::cancelTimer);
    }

    void asked(int from, Beat beat, Archive archive) {
        Tenant tenant = beat.standing().tenant();
        if (archive.charter().isCurrent(from, tenant)) {
            var promise = new Promise(from, tenant);
            promises = promises.making(promise);
            effects.setTimer(promise, timing.promise());
            told(from, beat.standing(), archive.charter());
            effects.send(
                    seats.port(from),
                    new Answer(
                            archive.store(),
                            tenant,
                            beat.at(),
                            archive.charter().epoch(),
                            suspects()));
        }
    }

    void told(int from, Standing standing, Charter charter) {
        if (charter.isCurrent(from, standing.tenant())) {
            support = support.settledAt(from, standing.settled());
            promises = promises.told(from, standing.supported());
        }
    }

    void answered(int from, Answer answer, Archive archive) {
        if (archive.charter().seats(from, answer.store()) && answer.tenant().equals(tenant(archive))) {
            support = support.answered(from, answer);
        }
    }

    void released(int from, Farewell farewell) {
        var promise = new Promise(from, farewell.tenant());
        effects.cancelTimer(promise);
        promises = promises.ending(promise);
    }

    /** No term of this charter can come of this life's campaigns, and an earlier life may have led in it. */
    void forgo(Charter charter) {
        offices = offices.forgoing(charter);
    }

    /** Its lease was good for a session, or a store, that is over. */
    void loseSeat() {
        lapse();
        support = support.inNewSession();
    }

    boolean leadsAgainst(Charter charter) {
        return !offices.agreeWith(charter, seats.me());
    }

    void noteSuspicions() {
        IntSet earlier = promisesBefore.suspects(seats);
        IntSet suspects = suspects();
        if (!suspects.equals(earlier)) {
            effects.output(new Notice.Suspects(suspects));
        }
        if (!earlier.containsAll(suspects)) {
            support = support.doubting(now);
            hasNews = true;
        }
    }

    void holdOffice(Charter charter) {
        long settled = promises.settled();
        promises = promises.settling(charter);
        support = support.settledAt(seats.me(), promises.settled());
        hasNews |= promises.settled() != settled;
        Optional<Duration> renewed =
                support.renewedAt(seats, now).map(timing.lease()::plus).filter(until -> until.compareTo(now) > 0);
        if (renewed.isEmpty()) {
            return;
        }
        if (leasedUntil.isEmpty()) {
            effects.output(new Notice.Supported(true));
            hasNews = true;
        }
        if (!renewed.equals(leasedUntil)) {
            leasedUntil = renewed;
            effects.setTimer(Alarm.LAPSE, renewed.get().minus(now));
            if (!offices.held().isEmpty()) {
                effects.output(new Notice.Renewed(renewed.get()));
            }
        }
        offices = offices.gaining(charter, seats.me(), support.cleared(seats), renewed.get(), effects);
    }

    /** Nothing is released in quarantine, when the lease of an earlier life may still be valid. */
    Optional<Amendment> amendment(Charter charter, Formation formation) {
        if (leasedUntil.isEmpty() || promises.quarantined()) {
            return Optional.empty();
        }
        IntSet deserted = deserted(charter);
        return Optional.of(offices.amendment(charter, seats.me(), deserted, formation.admissible(charter, deserted)))
                .filter(change -> !change.isEmpty());
    }

    IntSet deserted(Charter charter) {
        return support.deserted(suspects(), seats, charter.epoch(), now.minus(timing.lease()));
    }

    /** Between ticks it asks for answers only if it lacks a lease, or wants to know who shares its suspicions. */
    Message news(Archive archive, boolean routine) {
        var standing = new Standing(tenant(archive), promises.settled(), leasedUntil.isPresent());
        boolean asks = routine || leasedUntil.isEmpty() || !suspects().isEmpty();
        return asks ? new Beat(archive.charter().origin(), archive.progress(), standing, now, routine) : standing;
    }

    Tenant tenant(Archive archive) {
        return new Tenant(
                archive.store(), effects.self().incarnation(), archive.charter().sessionOf(seats.me()));
    }

    private void lapse() {
        // Back in touch, it would otherwise release its lapsed terms as if it had resigned, and keep no margin.
        if (!offices.held().isEmpty() && !timing.margin().isZero()) {
            effects.setTimer(Alarm.QUARANTINE, promises.quarantined() ? longestPromise : timing.margin());
            promises = promises.inQuarantine();
        }
        offices = offices.losingAll(effects);
        if (leasedUntil.isPresent()) {
            leasedUntil = Optional.empty();
            effects.cancelTimer(Alarm.LAPSE);
            effects.output(new Notice.Supported(false));
            hasNews = true;
        }
    }
}
