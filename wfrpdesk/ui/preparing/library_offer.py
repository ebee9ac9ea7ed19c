"""Offers a campaign the changes that were made to the library elsewhere."""

from PySide6.QtWidgets import QFrame

from wfrpdesk.campaign import library_edits
from wfrpdesk.core.library import LibraryEntry
from wfrpdesk.core.phrase import counted
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets.basic import Button, label, row


class LibraryOffer(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._seen: tuple[object, ...] = ()
        self._entries: list[LibraryEntry] = []
        self.setObjectName("offer")
        self.text = label(wrap=True)
        self.take = Button("Take them", self._take, kind="primary")
        self.decline = Button("Not for this campaign", lambda: controller.make(library_edits.decline))
        self.setLayout(row(self.text, self.take, self.decline, margin=8))

    def refresh(self) -> None:
        """The library's file is read only when the answer may have changed."""
        campaign = self._controller.campaign
        if self._seen != (seen := (campaign.library, campaign.header)):
            self._seen, self._entries = seen, library_edits.on_offer(campaign)
            changes, names = counted(len(self._entries), "change"), library_edits.names_of(self._entries)
            self.text.setText(f"Your library has {changes} that this campaign lacks: {names}.")
            self.take.set_text("Take it" if len(self._entries) == 1 else "Take them")
            self.setVisible(bool(self._entries))

    def _take(self) -> None:
        self._controller.make(lambda campaign: library_edits.adopt(campaign, self._entries))
