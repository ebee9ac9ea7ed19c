<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wfrpdesk-campaign">
    <comment>wfrpdesk campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="wfrpdesk"/>
    <glob pattern="*.wfrp"/>
  </mime-type>
</mime-info>
