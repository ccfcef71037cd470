"""The lessons' exercises. `python -m tools.data.puzzles` found the positions."""

from typing import NamedTuple

from montecarlo.i18n import LazyText, lazy_gettext
from montecarlo.training.themes import Theme


class ExerciseDefinition(NamedTuple):
    """One exercise of a lesson. `answer` is the pair to take before consolidating."""

    packed_session: str
    answer: str
    highlighted_cards: str
    goal: LazyText
    success_text: LazyText


EXERCISE_DEFINITIONS = {
    Theme.PICTURE: (
        ExerciseDefinition(
            "7005233 gh.sx.af.xy.tx.pv.rvpu.mr.ij.qv.xy.tx.pv.gm.af.cihm.dh.afbg.",
            "AC-AH",
            "TH TD",
            lazy_gettext(
                "Each pair that you take moves every later card back two places. Take just one "
                "pair and consolidate, so that the tens touch."
            ),
            lazy_gettext(
                "The tens came two places closer, and one landed above the other. Taking both "
                "pairs would have left nothing touching."
            ),
        ),
        ExerciseDefinition(
            "7005384 sx.rw.lp.rx.os.kl.qr.iohlmr.ty.pv.fljo.dipqrwst.ijlp.bg.",
            "JC-JH",
            "",
            lazy_gettext(
                "Taking both pairs would leave nothing touching. Picture the grid with only one of "
                "them gone, and clear the table."
            ),
            lazy_gettext("With one pair gone, three pairs touch. With both gone, none does."),
        ),
        ExerciseDefinition(
            "7002273 hl.bg.mn.lrmsno.agbf.lq.rx.sx.hmin.eikqgm.djfk.kp.",
            "5H-5C",
            "",
            lazy_gettext("Picture the grid before you touch a card, and clear the table."),
            lazy_gettext(
                "One pair at a time kept the game going. Taking both would have ended it."
            ),
        ),
    ),
    Theme.DISTANCES: (
        ExerciseDefinition(
            "7000300 in.pv.swpv.tx.higm.hn.lrejhm.kqsypu.djlrtx.dh.hn.chlm.",
            "5S-5C",
            "4H 4C 7C 7D",
            lazy_gettext(
                "Count the places in reading order: cards 1, 4, 5 or 6 apart can touch, but never "
                "2 or 3. Take a pair and consolidate, so that the fours touch, and the sevens "
                "too."
            ),
            # Translators: "Three apart" is three cells apart in reading order.
            lazy_gettext(
                "The fours went from three apart to one. The sevens are still four apart, and now "
                "touch at a corner."
            ),
        ),
        ExerciseDefinition(
            "7004061 pvrw.pu.hn.pqntrs.vw.ntrxms.lqkp.otmqpu.dihn.gmhn.di.",
            "2H-2S",
            "3C 3S",
            lazy_gettext(
                "The threes are four places apart, but at opposite ends of a row. Take a pair and "
                "consolidate, so that they touch."
            ),
            # Translators: The cards moved from the start of one row to the end of the row above.
            lazy_gettext(
                "Taking the twos, which lay before them both, shifted the threes round the row's "
                "end. Taking the fives would have left them three apart."
            ),
        ),
    ),
    Theme.LEAVE: (
        ExerciseDefinition(
            "7003104 rw.xy.sy.mq.lr.vw.os.sy.rx.vw.pu.ms.ms.qw.jo.gmhn.kq.jo.hn.bh.",
            "4C-4S",
            "",
            lazy_gettext(
                "You can take the fours, the tens or both. Choose what leaves the most pairs "
                "touching, and consolidate."
            ),
            lazy_gettext(
                "Leaving the tens gave three touching pairs. Either other choice gave one."
            ),
        ),
        ExerciseDefinition(
            "7003283 mn.pusw.ns.kqhn.kqjo.vwsy.st.uvsx.qr.hilrswtx.de.ei.gk.",
            "3H-3S",
            "",
            lazy_gettext(
                "Count the touching pairs that each choice would leave, and clear the table."
            ),
            lazy_gettext(
                "Leaving the fives gave three touching pairs. Either other choice gave one."
            ),
        ),
        ExerciseDefinition(
            "7000293 lm.gkjo.rvostx.otrv.kqmrosdjpuhl.hlimjn.chdi.ci.bh.",
            "AS-AD",
            "",
            lazy_gettext("Which pair should stay this time? Clear the table."),
            lazy_gettext(
                "Leaving the eights gave two touching pairs. Either other choice gave one."
            ),
        ),
    ),
    Theme.THREE: (
        ExerciseDefinition(
            "7005325 vw.swpvot.lpms.kq.no.kpiohn.qvpuot.ciejfkns.lm.bhdjfk.",
            "2C-2S",
            "2D 2C 2S",
            lazy_gettext(
                "The two of spades touches two other twos. Choose its partner, and clear the table."
            ),
            lazy_gettext("Taking the two from between the aces brought them together."),
        ),
        ExerciseDefinition(
            "7000135 gl.rxqv.putx.rs.nt.rx.jo.bh.qw.mncikpflej.bgdjhmlqos.bh.",
            "2S-2H",
            "2S 2D 2H",
            lazy_gettext(
                "The two of spades has two partners. Picture both grids, and clear the table."
            ),
            lazy_gettext("The twos that stayed now touch, and so do the aces."),
        ),
    ),
    Theme.LAST_PAIR: (
        ExerciseDefinition(
            "7005356 pu.rs.syqv.ms.pv.otswpq.gl.kqrvns.lrms.fgijpq.hl.gh.",
            "TS-TH",
            "QS QH",
            lazy_gettext(
                "These are the last two queens, so they must pair with each other. Keep them from "
                "ending up three apart, and clear the table."
            ),
            lazy_gettext(
                "Taking only the tens left the queens five apart, and touching. Taking the aces "
                "too would have left them three apart."
            ),
        ),
        ExerciseDefinition(
            "7004508 sw.rw.txpv.ejhi.kpmqns.uv.qv.otms.qu.dems.fl.hn.bhdj.",
            "JS-JC",
            "2H 2S",
            lazy_gettext(
                "Keep the last twos from ending up two or three places apart, and clear the table."
            ),
            lazy_gettext(
                "Taking only the jacks left the twos five apart. Taking the kings too would have "
                "left them three apart."
            ),
        ),
    ),
    Theme.INTERLOCK: (
        ExerciseDefinition(
            "7001470 ty.rvnt.swpv.otrwlqin.gminjo.nrlp.cgdjhmrv.bghm.",
            "3H-3D",
            "JD 7C JC 7D",
            lazy_gettext(
                "If the last jacks and sevens close up as jack, seven, jack, seven, neither pair "
                "can ever go. Keep that from happening, and clear the table."
            ),
            lazy_gettext("The tens held the sevens apart until they touched."),
        ),
        ExerciseDefinition(
            "7000875 ghejio.osqw.rx.lqrspv.rs.pq.klio.qr.dh.bhgm.dhfljo.",
            "QH-QD",
            "9D AD 9S AH",
            lazy_gettext(
                "The nines and the aces are close to blocking each other. Clear the table."
            ),
            lazy_gettext("Leaving the tens kept the nines far enough apart to touch."),
        ),
        ExerciseDefinition(
            "7000719 bf.ghcide.rwot.rx.sx.pu.uv.rwotimkq.afinjovw.bhdi.af.",
            "4C-4H",
            "",
            lazy_gettext(
                "Taking one of these pairs would leave two others blocking each other. Find it, "
                "leave it, and clear the table."
            ),
            lazy_gettext("Taking the black jacks would have left queen, jack, queen, jack."),
        ),
    ),
    Theme.WAIT: (
        ExerciseDefinition(
            "7003993 lrqupv.os.kl.kl.ei.rxot.pq.sy.otkqmn.flms.cgqr.",
            "JC-JS",
            "6S 6H",
            lazy_gettext(
                "The sixes lie before the other pair, so they will stay put if you take that one "
                "first. Clear the table."
            ),
            lazy_gettext("The sixes stayed put, and the sevens came together meanwhile."),
        ),
        ExerciseDefinition(
            "7001021 sy.sx.lr.hi.qulr.rx.ei.kqhn.",
            "2H-2D",
            "3C 3H",
            lazy_gettext(
                "Now there are cards in the stock, and waiting lets you see them first. Take only "
                "the pair that lies last in the grid, and consolidate."
            ),
            lazy_gettext(
                "The threes still touch, and you have seen new cards before deciding about them."
            ),
        ),
    ),
    Theme.ENDGAME: (
        ExerciseDefinition(
            "7002539 os.wx.qw.ms.rv.swpv.uv.di.rs.bc.ms.tx.otsxpv.abejglhint.",
            "4S-4H",
            "",
            lazy_gettext(
                "There are three pairs, and seven ways to play them. Only one wins: find it in "
                "your head before you move."
            ),
            lazy_gettext("Taking the fours alone left the aces, nines and twos all touching."),
        ),
        ExerciseDefinition(
            "7003963 fl.sypu.st.ot.rs.sw.mr.rx.pq.kqlm.iokpmn.ejms.io.ci.bcdi.",
            "9D-9S",
            "",
            lazy_gettext(
                "Either pair alone leaves two pairs touching, so counting will not decide. Play "
                "each on in your head, and clear the table."
            ),
            lazy_gettext(
                "Taking the nines left the queens and the eights to close up side by side."
            ),
        ),
        ExerciseDefinition(
            "7005982 otmq.lmio.ejdi.uv.ag.sx.nt.lm.ms.ty.jolmkq.deinotrs.",
            "KD-KH",
            "",
            # Translators: To read is to think several moves ahead.
            lazy_gettext("Read this one to the end before you touch a card."),
            lazy_gettext("Of the seven ways to start, only taking the kings alone could win."),
        ),
    ),
}

# A lesson ends on a full grid with a stock. The lesson on waiting already does so above.
FULL_GRID_DEFINITIONS = {
    Theme.PICTURE: ExerciseDefinition(
        "7000374 imkqej.kpms.hm.rs.bf.lq.ty.",
        "5C-5H",
        "",
        lazy_gettext(
            "Now a full grid, with a stock. New cards arrive only at the end, so picture the ones "
            "that you can see. Take a pair so that some of them will touch, and consolidate."
        ),
        lazy_gettext(
            "With only the fives gone, the queens touch and so do the aces. With the aces gone, "
            "none of these cards would have made a pair."
        ),
    ),
    Theme.DISTANCES: ExerciseDefinition(
        "7000450 rw.ms.pv.af.hn.",
        "JD-JH",
        "4H 4C",
        lazy_gettext(
            "The same distances hold on a full grid. The fours are four places apart, at opposite "
            "ends of a row. Make them touch, and consolidate."
        ),
        # Translators: The cards moved from the start of one row to the end of the row above.
        lazy_gettext(
            "Taking the jacks shifted the fours round the row's end. Taking the fives would have "
            "left them three apart."
        ),
    ),
    Theme.LEAVE: ExerciseDefinition(
        "7000494 rxst.fkinag.hnio.",
        "QS-QD",
        "",
        lazy_gettext(
            "Now a full grid, with a stock. Take the tens, the queens or both: choose what leaves "
            "the most pairs touching among the cards that you can see, and consolidate."
        ),
        lazy_gettext("Leaving the tens gave three touching pairs. Either other choice gave two."),
    ),
    Theme.THREE: ExerciseDefinition(
        "7000256 rs.msklin.quot.dh.kq.ci.gm.sx.fk.qr.",
        "QD-QS",
        "QH QD QS",
        lazy_gettext(
            "Now a full grid, with a card still in the stock. The queen of diamonds has two "
            "partners. Picture both grids, choose, and consolidate."
        ),
        lazy_gettext(
            "That left three pairs touching. The other queen would have left two, with the twos "
            "apart."
        ),
    ),
    Theme.LAST_PAIR: ExerciseDefinition(
        "7000484 ms.hl.de.hnijfk.vw.bhfg.qvstrw.",
        "3S-3D",
        "4C 4D",
        lazy_gettext(
            "These are the last two fours, so the stock cannot bring them a partner. Keep them "
            "from ending up three apart, and consolidate."
        ),
        lazy_gettext(
            "Taking only the threes made the fours touch. Taking the sixes would have left them "
            "three apart."
        ),
    ),
    Theme.INTERLOCK: ExerciseDefinition(
        "7003808 gl.dj.lr.ch.rx.ms.rw.rs.",
        "7C-7D",
        "9H 8S 9C 8H",
        lazy_gettext(
            "The marked cards lie as 9-8-9-8, and those are the last eights. Only another nine can "
            "free them. Choose your pairs, and consolidate."
        ),
        lazy_gettext(
            "The other two nines are still there to help. Taking them would have left these four "
            "blocking each other."
        ),
    ),
    Theme.ENDGAME: ExerciseDefinition(
        "7000574 lreihm.rx.os.gmkqos.",
        "KC-KS",
        "",
        # Translators: To read is to think several moves ahead.
        lazy_gettext(
            "Reading ahead pays on a full grid too. Either pair alone leaves one pair to take "
            "among these cards, so look a turn further. Then choose, and consolidate."
        ),
        lazy_gettext(
            "Next, the two red twos can go, and then two queens will touch. After the twos and "
            "then the kings, none of these cards would have made a pair."
        ),
    ),
}
