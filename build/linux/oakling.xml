<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oakling">
    <comment>Oakling lab</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="oakling"/>
    <glob pattern="*.oakling"/>
  </mime-type>
</mime-info>
