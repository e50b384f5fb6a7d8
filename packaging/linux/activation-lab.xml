<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-activation-lab">
    <comment>Activation Lab experiment</comment>
    <sub-class-of type="application/json"/>
    <icon name="activation-lab"/>
    <glob pattern="*.actlab"/>
  </mime-type>
</mime-info>
