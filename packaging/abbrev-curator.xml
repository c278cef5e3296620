<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-abbrev-curator">
    <comment>Abbrev Curator project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="abbrev-curator"/>
    <glob pattern="*.abbrev"/>
  </mime-type>
</mime-info>
